package engine

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"handoff-ls/internal/edit"
	"handoff-ls/internal/secret"
	"handoff-ls/internal/shell"
	"handoff-ls/internal/workspace"
	"handoff-ls/parser"
)

// RecordOptions describe a result that we did not observe.
type RecordOptions struct {
	Check       string
	Outcome     parser.Outcome
	Reason, Job string
	Log         string // a path, as on the command line
}

// Record writes down a result on the caller's word. A pass or a failure is
// tied to the present Content, and says that it is attested.
func Record(ctx context.Context, p Place, opts RecordOptions) (*Recorded, error) {
	e, err := opts.entry()
	if err != nil {
		return nil, err
	}
	v, n, err := p.Open(ctx)
	if err != nil {
		return nil, err
	}
	if opts.Log != "" {
		path, _, err := p.find(opts.Log)
		if err != nil {
			return nil, fmt.Errorf("--log %w", err)
		}
		var inside bool
		if e.Log, inside = v.Name(path); !inside {
			e.Log = filepath.ToSlash(path)
		}
	}

	var remarks []string
	basis, unanchored := v.Basis(n, nil)
	if e.Attested && unanchored != nil {
		remarks = append(remarks, fmt.Sprintf("the result is tied to no revision, because %v", unanchored))
	} else if e.Attested {
		e.Commit, e.Content = basis.Commit, basis.Content
		if e.Stale = unseenMark(basis.Unseen); e.Stale != "" {
			remarks = append(remarks, unseenRemark)
		}
	}
	n, err = modify(ctx, v, n, func(n *workspace.Note) (string, error) {
		if i := slices.IndexFunc(n.Doc.Evidence, func(old parser.Entry) bool { return wasRun(&old) && resembles(old.Check.Text, e.Check) }); i >= 0 {
			check := n.Doc.Evidence[i].Check.Text
			return "", fmt.Errorf("`%s` was recorded by running it, and only a rerun renews that: handoff-ls run -- %s", check, check)
		}
		if e.Attested && n.Doc.Managed {
			e.Criteria = n.Doc.Criteria
		}
		if e.Content != "" {
			if err := v.SaveManifest("", basis); err != nil {
				return "", err
			}
		}
		return putEntry(v, n, e)
	})
	if err != nil {
		return nil, err
	}
	return &Recorded{Result: Check(v, n), Entry: e, Remarks: remarks}, nil
}

func (opts *RecordOptions) entry() (edit.Entry, error) {
	check := edit.OneLine(secret.Mask(opts.Check))
	e := edit.Entry{Check: check, Outcome: opts.Outcome, Reason: secret.Mask(opts.Reason), Job: secret.Mask(opts.Job)}
	if inner := strings.Trim(check, "`"); len(inner)+2 == len(check) && check[0] == '`' && !strings.Contains(inner, "`") {
		e.Check, e.Command = strings.TrimSpace(inner), true
	}
	switch {
	case e.Check == "":
		return e, errors.New("the check has no name")
	case e.Outcome == parser.Passed, e.Outcome == parser.Failed:
		e.Attested, e.Ran = true, time.Now()
	case !slices.Contains([]parser.Outcome{parser.Blocked, parser.NotRun, parser.Running, parser.Unknown}, e.Outcome):
		return e, fmt.Errorf("unknown outcome %q: want passed, failed, blocked, not-run, running or unknown", e.Outcome)
	}
	return e, nil
}

// wasRun reports whether Run wrote an entry.
func wasRun(e *parser.Entry) bool {
	return !e.Attested && (e.Content.Text != "" || e.Ran.Text != "" && e.Log.Text != "")
}

// resembles reports whether two checks are one, however the second is spelled.
func resembles(a, b string) bool {
	unquoted := strings.NewReplacer("'", "", `"`, "", "`", "", `\`, "", " ", "")
	return shell.Same(a, b) || strings.EqualFold(unquoted.Replace(a), unquoted.Replace(b))
}
