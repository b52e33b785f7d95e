package main

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// versionOf returns the given version, or else the one that git's tags give
// to the checkout at dir. Either way it has a form that VS Code accepts.
func versionOf(dir, given string) (string, error) {
	if given == "" {
		described, err := output(dir, nil, "git", "describe", "--tags", "--match=v[0-9]*", "--always", "--dirty")
		if err != nil {
			return "", err
		}
		if given = strings.TrimSpace(described); !strings.HasPrefix(given, "v") {
			given = "0.0.0-g" + given // no tag yet
		}
	}
	version := strings.TrimPrefix(given, "v")
	if !regexp.MustCompile(`^\d+\.\d+\.\d+(-[0-9A-Za-z.-]+)?$`).MatchString(version) {
		return "", fmt.Errorf("the version %q is not of the form X.Y.Z or X.Y.Z-suffix", given)
	}
	return version, nil
}

func commitTime(dir string) (time.Time, error) {
	out, err := output(dir, nil, "git", "log", "-1", "--no-show-signature", "--format=%ct")
	if err != nil {
		return time.Time{}, err
	}
	seconds, err := strconv.ParseInt(strings.TrimSpace(out), 10, 64)
	return time.Unix(seconds, 0).UTC(), err
}
