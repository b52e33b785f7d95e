package cli

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"handoff-ls/diagnostics"
	"handoff-ls/internal/report"
)

func (a *app) rulesCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "rules [RULE]",
		Short: "List the rules, or explain one",
		Example: `  handoff-ls rules
  handoff-ls rules evidence-stale`,
		Args: cobra.MaximumNArgs(1),
		ValidArgsFunction: func(*cobra.Command, []string, string) (names []cobra.Completion, _ cobra.ShellCompDirective) {
			for _, r := range diagnostics.Rules() {
				names = append(names, cobra.CompletionWithDesc(r.Name, r.Summary))
			}
			return names, cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(_ *cobra.Command, args []string) error {
			rules := diagnostics.Rules()
			if len(args) == 0 {
				return report.RuleList(a.stdout, rules)
			}
			i := slices.IndexFunc(rules, func(r diagnostics.Rule) bool { return r.Name == args[0] })
			if i < 0 {
				return fmt.Errorf("unknown rule %q; `handoff-ls rules` lists them", args[0])
			}
			_, err := fmt.Fprint(a.stdout, report.RulePage(rules[i]))
			return err
		},
	}
}
