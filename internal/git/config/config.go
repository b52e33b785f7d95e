// Package config reads git's configuration: all its layers and includes.
package config

import (
	"slices"
	"strconv"
	"strings"
)

// A Config is a list of settings in which the last of a key wins.
type Config []Setting

// A Setting is one assignment.
type Setting struct {
	Key   string // section.name or section.subsection.name; only the subsection keeps its case
	Value string
	Bare  bool // written with no equals sign, which means true
}

func (c Config) last(key string) (Setting, bool) {
	for _, s := range slices.Backward(c) {
		if s.Key == key {
			return s, true
		}
	}
	return Setting{}, false
}

// Lookup returns the value of key, and whether it is set.
func (c Config) Lookup(key string) (string, bool) {
	s, ok := c.last(key)
	return s.Value, ok
}

// Get returns the value of key, or "".
func (c Config) Get(key string) string {
	s, _ := c.last(key)
	return s.Value
}

// Bool returns the truth of key, or fallback if it is not set.
func (c Config) Bool(key string, fallback bool) bool {
	s, ok := c.last(key)
	if !ok {
		return fallback
	}
	return s.Bare || True(s.Value)
}

// True reports whether a value is anything but one of git's spellings of false.
func True(value string) bool {
	if n, err := strconv.Atoi(value); err == nil {
		return n != 0
	}
	return !slices.Contains([]string{"", "false", "no", "off"}, strings.ToLower(value))
}

// Subsections returns, in order of appearance, each X for which section.X.name is set.
func (c Config) Subsections(section, name string) []string {
	var names []string
	for _, s := range c {
		if sub, ok := s.subsection(section, name); ok && !slices.Contains(names, sub) {
			names = append(names, sub)
		}
	}
	return names
}

func (s Setting) subsection(section, name string) (string, bool) {
	rest, ok := strings.CutPrefix(s.Key, section+".")
	if !ok {
		return "", false
	}
	return strings.CutSuffix(rest, "."+name)
}
