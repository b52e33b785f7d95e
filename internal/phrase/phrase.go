// Package phrase puts lists and counts into the words of a message.
package phrase

import (
	"fmt"
	"slices"
	"strings"
)

// And writes "a, b and c".
func And(items []string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + " and " + items[len(items)-1]
}

// Count writes "1 file" or "2 files".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Names lists the first few files and counts the rest.
func Names(files []string) string { return QuotedNames(files, nil) }

// QuotedNames is Names with each name passed through quote, unless that is nil.
func QuotedNames(files []string, quote func(string) string) string {
	const most = 5
	if len(files) == 0 {
		return "some files"
	}
	shown := slices.Clone(files[:min(len(files), most)])
	for i := range shown {
		if quote != nil {
			shown[i] = quote(shown[i])
		}
	}
	if len(files) > most {
		shown[most-1] = Count(len(files)-most+1, "more file")
	}
	return And(shown)
}
