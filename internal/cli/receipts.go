package cli

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"handoff-ls/internal/agent"
)

func (a *app) receiptsCommand() *cobra.Command {
	format := "text"
	cmd := &cobra.Command{
		Use:   "receipts",
		Short: "Show each agent session's compactions and resumes",
		Long: `Show what the hooks have recorded in this checkout, by agent session. A compaction
with no resume is one after which the agent was given no brief.`,
		Example: `  handoff-ls receipts
  handoff-ls receipts --format json`,
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			root, err := a.place.Root()
			if err != nil {
				return err
			}
			chains, err := agent.Chains(root)
			if err != nil {
				return err
			}
			if format == "json" {
				enc := json.NewEncoder(a.stdout)
				enc.SetIndent("", "  ")
				return enc.Encode(struct {
					Version  int           `json:"version"`
					Sessions []agent.Chain `json:"sessions"`
				}{1, chains})
			}
			if len(chains) == 0 {
				a.say("No receipts yet. The hooks that `handoff-ls setup` installs write them, where there is a note.")
			}
			for i, chain := range chains {
				if i > 0 {
					a.say("")
				}
				a.printChain(chain)
			}
			return nil
		},
	}
	choiceFlag(cmd, &format, "format", "the form of the output", "text", "json")
	return cmd
}

func (a *app) printChain(chain agent.Chain) {
	a.say("Session %s", cmp.Or(chain.Session, "with no ID"))
	for _, r := range chain.Receipts {
		line := fmt.Sprintf("  %s  %-12s  %-7s  %s  %s", r.Time.Format(time.RFC3339), r.Event, r.Trigger, r.Note, r.Hash)
		a.say("%s", strings.TrimRight(line, " "))
	}
	for i, c := range chain.Compactions {
		if c.Resumed.IsZero() {
			a.say("  Compaction %d of %d, at %s, has no resume.", i+1, len(chain.Compactions), c.Began().Format(time.RFC3339))
		}
	}
}
