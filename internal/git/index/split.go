package index

import (
	"cmp"
	"crypto"
	"errors"
	"fmt"
	"slices"
	"strings"
)

var errLink = errors.New("its link to the shared index is malformed")

// join merges the two halves of a split index. The link names the shared half,
// then marks which of its entries are deleted and which are replaced. The
// replacements come first in own, and additions follow.
func join(own Entries, link string, hash crypto.Hash, shared func(string) (string, error)) (Entries, error) {
	if len(link) < hash.Size() {
		return nil, errLink
	}
	id, bitmaps := link[:hash.Size()], link[hash.Size():]
	if strings.Trim(id, "\x00") == "" {
		return own, nil
	}
	data, err := shared(id)
	if err != nil {
		return nil, err
	}
	base, _, err := decodeFile(data, hash)
	if err := cmp.Or(verify(data, hash), err); err != nil {
		return nil, fmt.Errorf("in the shared index: %w", err)
	}
	var deleted, replaced []int
	if bitmaps != "" {
		if deleted, bitmaps, err = bitmap(bitmaps, len(base)); err != nil {
			return nil, err
		}
		if replaced, _, err = bitmap(bitmaps, len(base)); err != nil || len(replaced) > len(own) {
			return nil, errLink
		}
	}
	for i, at := range replaced {
		own[i].Path = base[at].Path
		base[at] = own[i]
	}
	for _, at := range deleted {
		base[at] = Entry{}
	}
	// A stable sort puts an addition before the shared entry that it overrides.
	all := slices.Concat(own[len(replaced):], slices.DeleteFunc(base, func(e Entry) bool { return e.record == "" }))
	order := func(a, b Entry) int { return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.stage(), b.stage())) }
	slices.SortStableFunc(all, order)
	return slices.CompactFunc(all, func(a, b Entry) bool { return order(a, b) == 0 }), nil
}

// bitmap decodes an EWAH bitmap to the positions of its ones, all below limit.
// Each marker word holds a bit, how many words repeat that bit, and how many
// literal words follow.
func bitmap(data string, limit int) (ones []int, rest string, err error) {
	if len(data) < 12 || int64(be32(data[4:])) > int64(len(data)-12)/8 {
		return nil, "", errLink
	}
	end := 8 + 8*int(be32(data[4:]))
	var position, literals uint64
	for words := data[8:end]; words != ""; words = words[8:] {
		word, repeat := uint64(be32(words))<<32|uint64(be32(words[4:])), uint64(1)
		if literals > 0 {
			literals--
		} else {
			word, repeat, literals = -(word & 1), word>>1&0xffffffff, word>>33
		}
		for bit := uint64(0); word != 0 && bit < 64*repeat; bit++ {
			if word>>(bit%64)&1 == 0 {
				continue
			}
			if position+bit >= uint64(limit) {
				return nil, "", errLink
			}
			ones = append(ones, int(position+bit))
		}
		position += 64 * repeat
	}
	return ones, data[end+4:], nil
}
