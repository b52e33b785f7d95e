package parser

import (
	"slices"
	"strconv"
	"strings"
)

// stampOf reads "2026-03-04 10:04", "2026年3月4日", "04.03.2026", "4 March 2026"
// and "March 4th, 2026". It returns the zero stamp if the title has no date.
func stampOf(title string) (s stamp) {
	if !strings.Contains(title, "20") {
		return s
	}
	pieces := datePieces(title)
	at := func(i int) datePiece {
		if i < 0 || i >= len(pieces) {
			return datePiece{}
		}
		return pieces[i]
	}
	for i, year := range pieces {
		rest := i + 1
		switch a, b := at(i-2), at(i-1); {
		case year.number < 2000 || year.number > 2099:
			continue
		case len(year.gap) <= len("年 ") && strings.Trim(year.gap, " ,") != "" && isDay(at(i+1).number, at(i+2).number):
			s, rest = stamp{year.number, at(i + 1).number, at(i + 2).number}, i+3
		case b.isMonth && isDay(b.number, a.number), b.gap == "." && isDay(b.number, a.number):
			s = stamp{year.number, b.number, a.number}
		case a.isMonth && isDay(a.number, b.number):
			s = stamp{year.number, a.number, b.number}
		default:
			continue
		}
		if hour, minute := at(rest), at(rest+1); hour.gap == ":" {
			s[3], s[4] = hour.number, minute.number
			if strings.HasPrefix(strings.ToLower(strings.TrimSpace(minute.gap)), "pm") && s[3] < 12 {
				s[3] += 12
			}
		}
		s[5] = sessionOf(title)[5]
		return s
	}
	return s
}

func isDay(month, day int) bool { return month >= 1 && month <= 12 && day >= 1 && day <= 31 }

// A datePiece is a number or the name of a month, and the text up to the next.
type datePiece struct {
	number  int
	isMonth bool
	gap     string
}

func datePieces(title string) []datePiece {
	var pieces []datePiece
	last := 0
	for i := 0; i < len(title); {
		digits := len(title[i:]) - len(strings.TrimLeft(title[i:], "0123456789"))
		size := digits
		for digits == 0 && i+size < len(title) && title[i+size]|0x20 >= 'a' && title[i+size]|0x20 <= 'z' {
			size++
		}
		var p datePiece
		if digits > 0 {
			p.number, _ = strconv.Atoi(title[i : i+digits]) // too large for a date if it fails
		} else if size >= 3 {
			name := strings.ToLower(title[i : i+size])
			p.number = 1 + slices.IndexFunc(months[:], func(month string) bool { return strings.HasPrefix(month, name) })
			p.isMonth = p.number > 0
		}
		if digits > 0 || p.isMonth {
			if len(pieces) > 0 {
				pieces[len(pieces)-1].gap = title[last:i]
			}
			pieces, last = append(pieces, p), i+size
		}
		i += max(size, 1)
	}
	if len(pieces) > 0 {
		pieces[len(pieces)-1].gap = title[last:]
	}
	return pieces
}

var months = [...]string{"january", "february", "march", "april", "may", "june", "july", "august", "september", "october", "november", "december"}
