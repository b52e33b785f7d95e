package parser

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// words reduces text to lower-case words with one space between them.
// "Next.js" stays one word, and "what's" becomes "whats".
func words(s string) string {
	out := make([]byte, 0, len(s))
	gap := false
	for i, c := range s {
		switch {
		case c >= 'a' && c <= 'z' && !gap:
			out = append(out, byte(c))
		case c == ' ':
			gap = true
		case c == '\'' || c == '’':
		case unicode.IsLetter(c) || unicode.IsDigit(c),
			c == '.' && !gap && len(out) > 0 && out[len(out)-1] > '9' && i+1 < len(s) && s[i+1] >= 'a' && s[i+1] <= 'z':
			if gap && len(out) > 0 {
				out = append(out, ' ')
			}
			out, gap = utf8.AppendRune(out, unicode.ToLower(c)), false
		default:
			gap = true
		}
	}
	return string(out)
}

// titleWords is words without numbering and remarks in parentheses.
func titleWords(s string) string {
	w := words(withoutRemarks(s))
	for {
		first, rest, ok := strings.Cut(w, " ")
		if !ok || strings.Trim(first, "0123456789") != "" && strings.Trim(first, "ivx") != "" &&
			strings.Trim(first, "一二三四五六七八九十") != "" && len(first) > 1 {
			return w
		}
		w = rest
	}
}

func withoutRemarks(s string) string {
	for range 4 {
		if !strings.Contains(s, "(") && !strings.Contains(s, "（") {
			break
		}
		open, end := strings.IndexAny(s, "(（"), strings.IndexAny(s, ")）")
		if end < open {
			break
		}
		_, size := utf8.DecodeRuneInString(s[end:])
		s = s[:open] + " " + s[end+size:]
	}
	return s
}

// spaced parts Latin words from those of scripts that use no spaces: "当前head".
func spaced(words string) string {
	if !strings.ContainsFunc(words, isUnspaced) {
		return words
	}
	var b strings.Builder
	last := ' '
	for _, c := range words {
		if last != ' ' && c != ' ' && isUnspaced(c) != isUnspaced(last) {
			b.WriteByte(' ')
		}
		b.WriteRune(c)
		last = c
	}
	return b.String()
}

// phrases are the results of words, joined by "|".
type phrases string

func (p phrases) has(words string) bool {
	for all, at := string(p), 0; words != "" && at < len(all); at++ {
		i := strings.Index(all[at:], words)
		if i < 0 {
			break
		}
		at += i
		if end := at + len(words); (at == 0 || all[at-1] == '|') && (end == len(all) || all[end] == '|') {
			return !strings.Contains(words, "|")
		}
	}
	return false
}

// A lexicon gives meanings to phrases. Earlier rows win.
type lexicon[T any] struct {
	rows []row[T]

	once     sync.Once
	index    map[string]int    // to rows
	starts   map[string]int    // the first word of a phrase, to the most words that one has
	unspaced map[rune][]string // phrases of scripts that do not put spaces around words, by first letter
}

type row[T any] struct {
	meaning T
	phrases phrases
}

func (l *lexicon[T]) build() {
	l.index, l.starts, l.unspaced = map[string]int{}, map[string]int{}, map[rune][]string{}
	for i, row := range l.rows {
		for phrase := range strings.SplitSeq(string(row.phrases), "|") {
			l.add(phrase, i)
			l.add(unaccented(phrase), i)
		}
	}
}

func (l *lexicon[T]) add(phrase string, row int) {
	if _, ok := l.index[phrase]; ok {
		return
	}
	l.index[phrase] = row
	first, _, _ := strings.Cut(phrase, " ")
	l.starts[first] = max(l.starts[first], strings.Count(phrase, " ")+1)
	if letter, _ := utf8.DecodeRuneInString(phrase); isUnspaced(letter) {
		l.unspaced[letter] = append(l.unspaced[letter], phrase)
	}
}

// unaccented returns a Latin phrase as it is typed in ASCII: "proxima sesion".
// A short one stays as it is, since it would turn into another word.
func unaccented(phrase string) string {
	const shortest = 6 // letters
	letters := utf8.RuneCountInString(phrase)
	if first, _ := utf8.DecodeRuneInString(phrase); letters == len(phrase) || letters < shortest || !unicode.Is(unicode.Latin, first) {
		return phrase
	}
	return strings.Map(func(c rune) rune {
		if unicode.Is(unicode.Mn, c) {
			return -1
		}
		return c
	}, norm.NFD.String(phrase))
}

func isUnspaced(c rune) bool { return c >= 0x2e80 }

// exact returns the meaning of words as a whole.
func (l *lexicon[T]) exact(words string) (meaning T, ok bool) {
	l.once.Do(l.build)
	if i, ok := l.index[words]; ok {
		return l.rows[i].meaning, true
	}
	return meaning, false
}

// longestFrom returns the most words in a phrase that begins with a word.
func (l *lexicon[T]) longestFrom(word string) int {
	l.once.Do(l.build)
	return l.starts[word]
}

// leading returns the length and meaning of the longest phrase that text
// begins with, in a script that has no spaces. The length is 0 if there is none.
func (l *lexicon[T]) leading(text string) (n int, meaning T) {
	l.once.Do(l.build)
	letter, _ := utf8.DecodeRuneInString(text)
	for _, phrase := range l.unspaced[letter] {
		if len(phrase) > n && strings.HasPrefix(text, phrase) {
			n, meaning = len(phrase), l.rows[l.index[phrase]].meaning
		}
	}
	return n, meaning
}

// within returns the meaning of the earliest row with a phrase in words.
func (l *lexicon[T]) within(words string) (meaning T, ok bool) {
	l.once.Do(l.build)
	best := len(l.rows)
	for rest := words; rest != ""; _, rest, _ = strings.Cut(rest, " ") {
		first, _, _ := strings.Cut(rest, " ")
		for end, n := 0, l.starts[first]; n > 0 && end < len(rest); n-- {
			if next := strings.IndexByte(rest[end+1:], ' '); next >= 0 {
				end += 1 + next
			} else {
				end = len(rest)
			}
			if i, ok := l.index[rest[:end]]; ok {
				best = min(best, i)
			}
		}
	}
	for i, letter := range words {
		if !isUnspaced(letter) {
			continue
		}
		for _, phrase := range l.unspaced[letter] {
			if strings.HasPrefix(words[i:], phrase) {
				best = min(best, l.index[phrase])
			}
		}
	}
	if best == len(l.rows) {
		return meaning, false
	}
	return l.rows[best].meaning, true
}

// A wordSet is a lexicon with one meaning.
type wordSet struct{ lexicon[struct{}] }

func newWordSet(p phrases) *wordSet {
	return &wordSet{lexicon[struct{}]{rows: []row[struct{}]{{phrases: p}}}}
}

// in reports whether words holds one of the set's phrases.
func (s *wordSet) in(words string) bool {
	_, ok := s.within(words)
	return ok
}
