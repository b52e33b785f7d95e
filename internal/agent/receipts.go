package agent

import (
	"cmp"
	"time"

	"handoff-ls/internal/disk"
)

const receiptsFile = disk.LocalDir + "/receipts.jsonl"

// A Receipt records one event of an agent session. These fields are all that is
// kept of it: never a transcript, a summary or a prompt.
type Receipt struct {
	Version int       `json:"version"`
	Time    time.Time `json:"time"`
	Session string    `json:"session"`
	Event   string    `json:"event"`             // PreCompact, PostCompact or SessionStart
	Trigger string    `json:"trigger,omitempty"` // one of triggers
	Note    string    `json:"note,omitempty"`    // absent if the session had no one note
	Hash    string    `json:"hash,omitempty"`    // of the note at that time
}

// A Chain is what happened to one agent session.
type Chain struct {
	Session     string       `json:"session"`
	Compactions []Compaction `json:"compactions"`
	Receipts    []Receipt    `json:"receipts"`
}

// A Compaction joins up to three receipts. Clients skip events, so any of the
// times may be zero.
type Compaction struct {
	Trigger   string    `json:"trigger,omitempty"`
	Note      string    `json:"note,omitempty"`
	Sealed    time.Time `json:"sealed,omitzero"`
	Compacted time.Time `json:"compacted,omitzero"`
	Resumed   time.Time `json:"resumed,omitzero"`
}

// Began returns the time of the compaction's first receipt.
func (c Compaction) Began() time.Time { return cmp.Or(c.Sealed, c.Compacted, c.Resumed) }

// Chains returns a checkout's receipts by session, oldest first. It only reads.
func Chains(root string) ([]Chain, error) {
	lines, err := load(root, receiptsFile)
	return chains(decode[Receipt](lines)), err
}

func chains(receipts []Receipt) []Chain {
	all := []Chain{}
	index := map[string]int{}
	for _, r := range receipts {
		if _, ok := index[r.Session]; !ok {
			index[r.Session] = len(all)
			all = append(all, Chain{Session: r.Session, Compactions: []Compaction{}})
		}
		all[index[r.Session]].add(r)
	}
	return all
}

// sameMoment is how far apart two hooks may finish that a client started together.
const sameMoment = hookTimeout

// add files a receipt under the latest compaction, or under a new one. Clients
// differ on whether PostCompact or SessionStart comes first.
func (c *Chain) add(r Receipt) {
	var previous Receipt
	if n := len(c.Receipts); n > 0 {
		previous = c.Receipts[n-1]
	}
	c.Receipts = append(c.Receipts, r)
	recent := r.Time.Sub(previous.Time).Abs() <= sameMoment
	if recent && r.Event == previous.Event && r.Trigger == previous.Trigger {
		return // the hook is installed twice
	}

	var latest *Compaction
	if n := len(c.Compactions); n > 0 {
		latest = &c.Compactions[n-1]
	}
	begin := func() {
		c.Compactions = append(c.Compactions, Compaction{})
		latest = &c.Compactions[len(c.Compactions)-1]
	}
	awaitsResume := latest != nil && latest.Resumed.IsZero()
	switch {
	case r.Event == preCompact:
		begin()
		latest.Sealed, latest.Trigger = r.Time, r.Trigger
	case r.Event == postCompact:
		if latest == nil || !latest.Compacted.IsZero() || !awaitsResume && !recent {
			begin()
		}
		latest.Compacted, latest.Trigger = r.Time, cmp.Or(latest.Trigger, r.Trigger)
	case r.Event == sessionStart && (awaitsResume || r.Trigger == afterCompaction):
		if !awaitsResume {
			begin()
		}
		latest.Resumed = r.Time
	default:
		return
	}
	latest.Note = cmp.Or(latest.Note, r.Note)
}

func addReceipt(root string, r Receipt) error {
	return extend(root, receiptsFile, func([][]byte) []Receipt { return []Receipt{r} })
}
