// Package shell writes a command as one line for a POSIX shell, and reads
// such a line back. It never runs anything.
package shell

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Join quotes each argument where needed. The result has no line break or
// other invisible character: those are written as escapes inside $'...'.
func Join(args []string) string {
	quoted := make([]string, len(args))
	for i, arg := range args {
		quoted[i] = quote(arg, i == 0)
	}
	return strings.Join(quoted, " ")
}

func quote(arg string, isProgram bool) string {
	special := func(c rune) bool {
		return !unicode.IsLetter(c) && !unicode.IsDigit(c) && !strings.ContainsRune("@%+:,./_-", c) && (c != '=' || isProgram)
	}
	switch {
	case !utf8.ValidString(arg) || !norm.NFC.IsNormalString(arg) || strings.ContainsFunc(arg, func(c rune) bool { return !unicode.IsPrint(c) }):
		return escape(arg)
	case arg == "" || strings.ContainsFunc(arg, special):
		return "'" + strings.ReplaceAll(arg, "'", `'\''`) + "'"
	}
	return arg
}

func escape(arg string) string {
	var b strings.Builder
	for _, c := range []byte(arg) {
		switch {
		case c == '\n':
			b.WriteString(`\n`)
		case c == '\t':
			b.WriteString(`\t`)
		case c < ' ' || c > '~' || c == '\'' || c == '\\':
			fmt.Fprintf(&b, `\%03o`, c)
		default:
			b.WriteByte(c)
		}
	}
	return "$'" + b.String() + "'"
}

// Split returns the arguments of a simple command. It reports false for a
// line that needs a shell: one with operators, expansions or assignments.
func Split(line string) (args []string, ok bool) {
	var word strings.Builder
	inWord := false
	for line != "" {
		c, rest := line[0], line[1:]
		text, ok := line[:1], true
		switch {
		case c == ' ' || c == '\t':
			if inWord {
				args = append(args, word.String())
			}
			word.Reset()
			line, inWord = rest, false
			continue
		case c == '\'':
			text, rest, ok = strings.Cut(rest, "'")
		case c == '"':
			text, rest, ok = strings.Cut(rest, `"`)
			ok = ok && !strings.ContainsAny(text, "$`\\")
		case strings.HasPrefix(line, "$'"):
			text, rest, ok = strings.Cut(rest[1:], "'")
			var err error
			text, err = strconv.Unquote(`"` + strings.ReplaceAll(text, `"`, `\"`) + `"`)
			ok = ok && err == nil
		case c == '\\' && rest != "":
			text, rest = rest[:1], rest[1:]
		case strings.IndexByte("|&;<>()$`*?[{~#\n", c) >= 0, c == '=' && len(args) == 0:
			ok = false
		}
		if !ok {
			return nil, false
		}
		word.WriteString(text)
		line, inWord = rest, true
	}
	if inWord {
		args = append(args, word.String())
	}
	return args, len(args) > 0
}

// Same reports whether two lines are one command, however they are quoted.
func Same(a, b string) bool {
	if strings.Join(strings.Fields(a), " ") == strings.Join(strings.Fields(b), " ") && !strings.ContainsAny(a, `'"`) || a == b {
		return true
	}
	argsA, okA := Split(a)
	argsB, okB := Split(b)
	return okA && okB && slices.Equal(argsA, argsB)
}
