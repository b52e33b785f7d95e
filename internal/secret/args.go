package secret

import (
	"path"
	"strings"

	"handoff-ls/internal/lazyregexp"
)

// MaskArgs returns a copy of a command's arguments with each secret replaced
// by [Redacted]. It finds more than [Mask] can in the joined line, because it
// knows that none of it is prose and where each value ends.
func MaskArgs(argv []string) []string {
	masked := make([]string, len(argv))
	program := "" // the last one named that has short flags for secrets
	for i, arg := range argv {
		previous := ""
		if i > 0 {
			previous = argv[i-1]
		}
		if at, ok := secretAt(program, previous, arg); ok && !isPlaceholder(arg[at:]) {
			arg = arg[:at] + Redacted
		}
		masked[i] = Mask(arg)
		if name := strings.TrimSuffix(path.Base(arg), ".exe"); isProgram(arg) && knownProgram().MatchString(name) {
			program = name
			if name == "login" && previous != "docker" && previous != "podman" {
				program = ""
			}
		}
	}
	return masked
}

// isProgram tells /usr/bin/mysql from the folder in "go test ./store/mysql -p 1".
func isProgram(arg string) bool { return !strings.Contains(arg, "/") || strings.Contains(arg, "/bin/") }

var (
	knownProgram   = lazyregexp.New(`^(?:curl|mysql\w*|mariadb|sshpass|ssh|scp|login|redis-cli)$`)
	credentialFlag = lazyregexp.New(`(?i)^-[\w.-]*` + credentialWord + `$`)
	credentialName = lazyregexp.New(`^(?:-[\w.-]*|[A-Z0-9_]*)(?i:` + credentialWord + `)$`)
	curlUser       = lazyregexp.New(`^(?:-[a-zA-Z]*u|--(?:proxy-)?user)$`)
)

// secretAt returns the offset from which the rest of arg is a secret.
func secretAt(program, previous, arg string) (int, bool) {
	if name, value, ok := strings.Cut(arg, "="); ok && credentialName().MatchString(name) && canHold(name, value) {
		// "TOKEN=abc make test" may be a script for a shell, which Mask reads better.
		return len(name) + 1, previous != "-c" && previous != "-lc"
	}
	switch {
	case credentialFlag().MatchString(previous):
		return 0, !strings.HasPrefix(arg, "-") && canHold(previous, arg)
	case program == "curl" && curlUser().MatchString(previous),
		program == "curl" && (strings.HasPrefix(arg, "-u") || strings.HasPrefix(arg, "--user=")):
		colon := strings.IndexByte(arg, ':')
		return colon + 1, colon >= 0
	case program == "curl" && (previous == "-b" || previous == "--cookie"):
		equals := strings.IndexByte(arg, '=')
		return equals + 1, equals >= 0
	case program == "sshpass" || program == "login":
		return 0, previous == "-p"
	case program == "redis-cli":
		return 0, previous == "-a"
	case program == "mariadb" || strings.HasPrefix(program, "mysql"):
		return len("-p"), strings.HasPrefix(arg, "-p")
	}
	return 0, false
}
