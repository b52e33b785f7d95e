package edit

import (
	"time"

	"handoff-ls/parser"
)

// Touch sets the time at which a managed note was last updated.
func (c *Change) Touch(now time.Time) {
	if c.doc.Managed {
		c.setKey("updated", c.doc.Front.Updated, Timestamp(now))
	}
}

// SetStatus sets the status in the front matter.
func (c *Change) SetStatus(status string) { c.setKey("status", c.doc.Front.Status, status) }

// Manage puts a plain note's front matter into the managed format. A status
// or time in the author's own words is kept under another key.
func (c *Change) Manage(task string, now time.Time) {
	front := &c.doc.Front
	c.setKey("handoff", front.Format, "1")
	if !front.Task.Found() {
		c.setKey("task", front.Task, scalar(task))
	}
	keep := func(key string, old parser.Field, value string) {
		if old.Found() && old.Text != value {
			c.replace(point(old.Line.Start), "previous_")
			old = parser.Field{}
		}
		c.setKey(key, old, value)
	}
	keep("status", front.Status, "active")
	keep("updated", front.Updated, Timestamp(now))
}

// setKey writes a YAML value, adding the key and the front matter if need be.
func (c *Change) setKey(key string, old parser.Field, value string) {
	line := key + ": " + value + "\n"
	switch {
	case old.Found() && old.Text != "":
		c.replace(old.Span, value)
	case old.Found():
		c.setRaw(old, value)
	case c.doc.Front.Span == parser.Span{}:
		c.newFront += line
	default:
		c.addLines(c.doc.Front.Span.End, line)
	}
}
