// Package lazyregexp compiles expressions on first use, since most runs of the
// program need few of them and start-up is much of a check's time.
package lazyregexp

import (
	"regexp"
	"sync"
)

// New returns a function that compiles expr once. It panics if expr is invalid.
func New(expr string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}
