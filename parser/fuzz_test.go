package parser_test

import (
	"reflect"
	"strings"
	"testing"

	"handoff-ls/parser"
)

func FuzzParse(f *testing.F) {
	for _, s := range readSamples(f) {
		f.Add(s.text, s.record)
	}
	f.Add(managed, false)
	for _, c := range sourceCases {
		f.Add(c.text, false)
	}
	for _, c := range evidenceCases {
		f.Add(c.text, false)
	}
	for _, c := range fileCases {
		f.Add(c.text, false)
	}
	f.Fuzz(func(t *testing.T, text string, record bool) {
		doc := parser.Parse(text, parser.Options{Record: record})
		if doc.Refused != nil && strings.Contains(doc.Refused.Message, "internal error") {
			t.Fatal(doc.Refused.Message)
		}
		checkSpans(t, doc)
	})
}

// checkSpans checks that every span and slot of a document lies within its text.
func checkSpans(t *testing.T, doc *parser.Document) {
	t.Helper()
	visit(reflect.ValueOf(doc), func(v any) {
		var span parser.Span
		switch v := v.(type) {
		case parser.Span:
			span = v
		case parser.Slot:
			span = parser.Span{Start: v.At, End: v.At + v.Replaces}
		case parser.Snapshot:
			span = parser.Span{End: v.After}
		}
		if span.Start < 0 || span.Start > span.End || span.End > len(doc.Text) {
			t.Fatalf("%+v is not within %d bytes", v, len(doc.Text))
		}
	})
}

// visit calls f for each struct that can be reached from v.
func visit(v reflect.Value, f func(any)) {
	switch v.Kind() {
	case reflect.Pointer:
		visit(v.Elem(), f)
	case reflect.Slice:
		for i := range v.Len() {
			visit(v.Index(i), f)
		}
	case reflect.Struct:
		f(v.Interface())
		for _, field := range v.Fields() {
			if field.CanInterface() {
				visit(field, f)
			}
		}
	}
}

// A fuzzer seldom joins a label that we know to a value of the wrong kind, so
// this joins the start of each line in the tables to the end of each other.
func TestCrossedLines(t *testing.T) {
	labels, values := map[string]bool{}, map[string]bool{"": true, " <a>": true, " `": true, " **": true, " (": true}
	add := func(text string) {
		for line := range strings.Lines(text) {
			if label, value, ok := strings.Cut(line, ":"); ok {
				labels[label+":"], values[value] = true, true
			}
		}
	}
	for _, c := range sourceCases {
		add(c.text)
	}
	for _, c := range fileCases {
		add(c.text)
	}
	for label := range labels {
		var all strings.Builder
		for value := range values {
			all.WriteString(label + value + "\n")
		}
		for _, front := range []string{title, "---\nhandoff: 1\n---\n## Source\n", tests} {
			doc := parse(front + all.String())
			if doc.Refused != nil {
				t.Fatalf("%q: %s", label, doc.Refused.Message)
			}
			checkSpans(t, doc)
		}
	}
}
