package edit

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"handoff-ls/parser"
)

// Names, subjects and reasons come from anyone. These functions keep them
// text, so that none can add a field, an entry or a comment to a note.

// Name writes a path or an ID as a code span. One that the parser would not
// read back as it is becomes a Go string inside the span.
func Name(name string) string {
	if !utf8.ValidString(name) || !norm.NFC.IsNormalString(name) || strings.HasPrefix(name, `"`) ||
		strings.TrimSpace(name) != name || strings.ContainsFunc(name, func(c rune) bool { return !unicode.IsPrint(c) }) {
		name = strconv.QuoteToASCII(name)
	}
	return code(name)
}

// code writes one line as a code span.
func code(s string) string {
	fence := "`"
	for strings.Contains(s, fence) {
		fence += "`"
	}
	if strings.HasPrefix(s, "`") || strings.HasSuffix(s, "`") {
		s = " " + s + " "
	}
	return fence + s + fence
}

func cell(s string) string { return strings.ReplaceAll(s, "|", `\|`) }

// OneLine turns line breaks and other control characters into single spaces.
func OneLine(s string) string {
	return strings.Join(strings.FieldsFunc(strings.ToValidUTF8(s, "?"), func(c rune) bool {
		return unicode.IsSpace(c) || unicode.IsControl(c) || unicode.Is(unicode.Bidi_Control, c)
	}), " ")
}

// inline writes words that must not be taken for markup or for a second field.
func inline(s string) string {
	s = OneLine(s)
	var b strings.Builder
	separated := false
	for i, c := range s {
		wordEdge := i == 0 || s[i-1] == ' '
		if strings.ContainsRune("\\`*<[|", c) || c == '_' && wordEdge || c == ':' && separated || strings.HasPrefix(s[i:], "(stale") {
			b.WriteByte('\\')
		}
		if c == '：' && separated {
			b.WriteByte('\\')
		}
		separated = separated || strings.ContainsRune("·•—–;,，；｜", c) || wordEdge && strings.ContainsRune("-/(|", c) || strings.HasPrefix(s[i:], ". ")
		b.WriteRune(c)
	}
	return b.String()
}

// paragraph writes an author's own Markdown on one line that starts no block.
func paragraph(s string) string {
	s = strings.ReplaceAll(OneLine(s), "<!--", `\<!--`)
	digits := len(s) - len(strings.TrimLeft(s, "0123456789"))
	switch rest := s[digits:]; {
	case digits > 0 && (strings.HasPrefix(rest, ". ") || strings.HasPrefix(rest, ") ")):
		return s[:digits] + `\` + rest
	case s != "" && strings.ContainsRune("#>-+=<|~", rune(s[0])), strings.HasPrefix(s, "* "), strings.HasPrefix(s, "```"):
		return `\` + s
	}
	return s
}

// isSimple reports whether a value needs no quoting in any syntax.
func isSimple(s string) bool {
	return s != "" && !strings.ContainsFunc(s, func(c rune) bool {
		return !unicode.IsLetter(c) && !unicode.IsDigit(c) && !strings.ContainsRune("./+-_:", c)
	}) && strings.TrimRight(strings.Trim(s, "_:-"), ".") == s
}

// scalar writes a YAML value, in quotes if it might be read as anything but text.
func scalar(s string) string {
	_, err := strconv.ParseFloat(s, 64)
	if isSimple(s) && err != nil && !slices.Contains([]string{"true", "false", "null", "yes", "no", "on", "off"}, strings.ToLower(s)) {
		return s
	}
	return jsonString(s)
}

func jsonString(s string) string {
	var b strings.Builder
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(s) // a string always encodes
	return strings.TrimSuffix(b.String(), "\n")
}

// setValue rewrites a field where it stands, keeping its quotes if they will do.
func (c *Change) setValue(f parser.Field, value string) {
	outer := c.text(f.Outer)
	becomesNumber := f.Syntax >= parser.YAML && f.Outer == f.Span && scalar(value) != value
	if f.Text != "" && isSimple(value) && !becomesNumber && !strings.Contains(outer, "](") {
		c.replace(f.Span, value)
		return
	}
	if c.sharesString(f) {
		c.setInString(f, value)
		return
	}
	switch f.Syntax {
	case parser.Markdown:
		value = Name(value)
	case parser.Cell:
		value = cell(Name(value))
	case parser.YAML:
		value = scalar(value)
	case parser.JSON:
		value = jsonString(value)
	}
	c.setRaw(f, value)
}

// sharesString reports whether a field's YAML or JSON string holds a remark as
// well. A link is none: it must not outlive the value.
func (c *Change) sharesString(f parser.Field) bool {
	outer := c.text(f.Outer)
	return f.Syntax >= parser.YAML && f.Span.Start < f.Span.End && !strings.Contains(outer, "](") &&
		strings.Trim(outer, "\"'`|> \r\n") != c.text(f.Span)
}

// setInString rewrites a value, and leaves the rest of its YAML or JSON string.
func (c *Change) setInString(f parser.Field, value string) {
	escaped := func(s string) string { s = jsonString(s); return s[1 : len(s)-1] }
	switch quote := c.doc.Text[f.Outer.Start]; {
	case quote == '"':
		c.replace(f.Span, escaped(value))
	case quote == '\'':
		c.replace(f.Span, strings.ReplaceAll(value, "'", "''"))
	case quote == '|' || quote == '>' || isSimple(value):
		c.replace(f.Span, value)
	default:
		before, after := parser.Span{Start: f.Outer.Start, End: f.Span.Start}, parser.Span{Start: f.Span.End, End: f.Outer.End}
		c.replace(parser.Span{Start: before.Start, End: after.Start}, `"`+escaped(c.text(before)+value))
		c.replace(after, escaped(c.text(after))+`"`)
	}
}

// setRaw replaces a field's value and quotes with text that is fit to stand there.
func (c *Change) setRaw(f parser.Field, text string) {
	if outer := c.text(f.Outer); outer == "" && !strings.HasSuffix(c.doc.Text[:f.Outer.Start], " ") {
		text = " " + text
	}
	c.replace(f.Outer, text)
}

// verbatim reduces text to what is safe inside a code span, a cell or quotes.
func verbatim(s string) string {
	return OneLine(strings.Map(func(c rune) rune {
		if strings.ContainsRune("`|\"'\\#:<>{}[]*", c) {
			return -1
		}
		return c
	}, s))
}
