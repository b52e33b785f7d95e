package odb

import (
	"cmp"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"os"
	"sort"
	"strings"

	"handoff-ls/internal/git/disk"
)

const (
	idSize   = 20
	fanoutAt = 8
	namesAt  = fanoutAt + 256*4
	window   = 128 // names that are cheaper to read at once than to bisect
)

// A packIndex is a version 2 index: counts by first byte, then tables of sorted
// names, checksums, 31-bit offsets and the offsets that need more.
type packIndex struct {
	index  *os.File
	fanout [257]int64 // how many names begin with a smaller byte
	names  [window * idSize]byte
}

func (p *pack) openIndex() error {
	if p.index != nil {
		return nil
	}
	f, stat, err := disk.Open(p.base + ".idx")
	if err != nil {
		return err
	}
	header := p.names[:namesAt]
	_, err = f.ReadAt(header, 0)
	sound := string(header[:fanoutAt]) == "\xfftOc\x00\x00\x00\x02"
	for i := range 256 {
		p.fanout[i+1] = int64(binary.BigEndian.Uint32(header[fanoutAt+4*i:]))
		sound = sound && p.fanout[i] <= p.fanout[i+1]
	}
	if err != nil || !sound || stat.Size < namesAt+p.fanout[256]*(idSize+8)+2*idSize {
		_ = f.Close()
		return damaged(p.base+".idx", errors.New("it is not a whole pack index of version 2"))
	}
	p.index = f
	return nil
}

func (p *pack) readIndex(buf []byte, at int64) error {
	_, err := p.index.ReadAt(buf, at)
	return damaged(p.base+".idx", err)
}

// search returns the position of the first name not less than id, and whether it is id.
func (p *pack) search(id string) (position int64, found bool, err error) {
	if err := p.openIndex(); err != nil {
		return 0, false, err
	}
	low, high := p.fanout[id[0]], p.fanout[int(id[0])+1]
	for high-low > window {
		middle, name := (low+high)/2, p.names[:idSize]
		if err := p.readIndex(name, namesAt+middle*idSize); err != nil {
			return 0, false, err
		}
		if string(name) < id {
			low = middle + 1
		} else {
			high = middle + 1
		}
	}
	names := p.names[:(high-low)*idSize]
	if err := p.readIndex(names, namesAt+low*idSize); err != nil {
		return 0, false, err
	}
	i, found := sort.Find(int(high-low), func(i int) int { return cmp.Compare(id, string(names[i*idSize:][:idSize])) })
	return low + int64(i), found, nil
}

// find returns an object's offset in the pack.
func (p *pack) find(id string) (int64, error) {
	i, found, err := p.search(id)
	if !found {
		return 0, cmp.Or(err, ErrMissing)
	}
	const large = 1 << 31
	count, buf := p.fanout[256], p.names[:8]
	if err := p.readIndex(buf[:4], namesAt+count*(idSize+4)+4*i); err != nil {
		return 0, err
	}
	offset := int64(binary.BigEndian.Uint32(buf))
	if offset < large {
		return offset, nil
	}
	err = p.readIndex(buf, namesAt+count*(idSize+8)+8*(offset-large))
	return int64(binary.BigEndian.Uint64(buf)), err
}

func (p *pack) expand(prefix string) (ids []string, err error) {
	least, err := hex.DecodeString(prefix + strings.Repeat("0", 2*idSize-len(prefix)))
	if err != nil {
		return nil, err
	}
	i, _, err := p.search(string(least))
	for name := p.names[:idSize]; err == nil && i < p.fanout[256]; i++ {
		if err = p.readIndex(name, namesAt+i*idSize); err != nil || !strings.HasPrefix(hex.EncodeToString(name), prefix) {
			break
		}
		ids = append(ids, string(name))
	}
	return ids, err
}

// resultSize returns the second of the two sizes that begin a delta.
func resultSize(delta []byte) uint64 {
	_, n := binary.Uvarint(delta)
	size, _ := binary.Uvarint(delta[max(n, 0):])
	return size
}
