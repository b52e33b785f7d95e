package engine

import (
	"context"
	"errors"
	"fmt"
	"time"

	"handoff-ls/internal/disk"
	"handoff-ls/internal/edit"
	"handoff-ls/internal/workspace"
)

const (
	lockPatience = time.Minute
	maxRewrites  = 5 // an editor takes no lock, and may save while we write
)

// modify rewrites a note's file with the text that change returns for it.
// It reads the file again under the lock, so no other writer's work is lost;
// change may therefore be called more than once.
func modify(ctx context.Context, v *workspace.View, n *workspace.Note, change func(*workspace.Note) (string, error)) (*workspace.Note, error) {
	if err := n.Editable(); err != nil {
		return nil, err
	}
	unlock, err := lockNotes(ctx, v)
	if err != nil {
		return nil, err
	}
	defer unlock()

	for tries := 1; ; tries++ {
		if n, err = v.Read(n.Path); err != nil {
			return nil, err
		}
		if err := n.Editable(); err != nil {
			return nil, err
		}
		text, err := change(n)
		if err != nil || text == n.Doc.Text {
			return n, err
		}
		next := v.With(n, text)
		if refused := next.Doc.Refused; refused != nil {
			return nil, fmt.Errorf("%s is not edited: afterwards, %s", n.Name, refused.Message)
		}
		if err := n.Write(text); !errors.Is(err, disk.ErrChanged) || tries == maxRewrites {
			return next, err
		}
	}
}

func lockNotes(ctx context.Context, v *workspace.View) (unlock func(), err error) {
	ctx, cancel := context.WithTimeout(ctx, lockPatience)
	defer cancel()
	return v.LockNotes(ctx)
}

// A Rewrite is a note as an operation has left it.
type Rewrite struct {
	*Result
	Steps []edit.Step // none if the file is as it was
}

// Snapshot refreshes a note's snapshot, pinning the files at some paths.
func Snapshot(ctx context.Context, p Place, paths []string) (*Rewrite, error) {
	v, n, err := p.Open(ctx)
	if err != nil {
		return nil, err
	}
	pins, err := p.names(v, paths)
	if err != nil {
		return nil, err
	}
	return rewrite(ctx, v, n, func(r *Result) ([]edit.Edit, []edit.Step, error) {
		fix, steps, err := r.refresh(pins)
		return fix.Edits, steps, err
	})
}

// Adopt puts a plain note into the managed format.
func Adopt(ctx context.Context, p Place) (*Rewrite, error) {
	v, n, err := p.Open(ctx)
	if err != nil {
		return nil, err
	}
	return rewrite(ctx, v, n, func(r *Result) ([]edit.Edit, []edit.Step, error) {
		fix, err := r.Adopt()
		return fix.Edits, []edit.Step{{Text: "added the front matter and any missing part"}}, err
	})
}

// rewrite is modify for a change that is often no change, and then leaves no
// trace, not even a lock file.
func rewrite(ctx context.Context, v *workspace.View, n *workspace.Note, plan func(*Result) ([]edit.Edit, []edit.Step, error)) (*Rewrite, error) {
	r := Check(v, n)
	edits, steps, err := plan(r)
	if err != nil || len(edits) == 0 {
		return &Rewrite{Result: r}, err
	}
	n, err = modify(ctx, v, n, func(n *workspace.Note) (string, error) {
		edits, steps, err = plan(Check(v, n))
		return edit.Apply(n.Doc.Text, edits), err
	})
	if err != nil {
		return nil, err
	}
	return &Rewrite{Check(v, n), steps}, nil
}

// State returns what a snapshot would record, and writes nothing. It needs no
// note, but keeps the pins of the one that a snapshot would go to.
func State(ctx context.Context, p Place, paths []string) (*workspace.View, *edit.Snapshot, error) {
	v, n, err := p.Open(ctx)
	if v == nil || err != nil && p.Note != "" {
		return nil, nil, err
	}
	if err := v.Err(); err != nil {
		return nil, nil, err
	}
	if n == nil {
		n = v.Blank("")
	}
	pins, err := p.names(v, paths)
	if err != nil {
		return nil, nil, err
	}
	s, err := v.Snapshot(n, pins)
	return v, s, err
}
