package parser_test

import "testing"

// These name a commit or a branch that is not the checkout's.
func TestOtherRoles(t *testing.T) {
	for _, sentence := range []string{
		"Rebased onto main at 1111aaa.", "Three commits ahead of main (1111aaa).", "Two commits on top of main (1111aaa).",
		"This builds on main at 1111aaa.", "HEAD~1 is 1111aaa.", "HEAD^ is 1111aaa.",
		"In production, main is at 1111aaa.", "On the server, HEAD is 1111aaa.", "HEAD on staging: 1111aaa",
		"On GitHub, the latest commit is 1111aaa.",
		"In the frontend repo, HEAD is 1111aaa.", "In `../web-client`, main is at 1111aaa.",
		"We depend on tokio (branch `master`, commit 1111aaa).", "The vendored copy matches upstream at 1111aaa.",
		"The same test fails on main (1111aaa).", "Benchmarked with HEAD at 1111aaa, two commits ago.", "HEAD at last review: 1111aaa",
		"Merged PR #12, branch `feat/old`, commit 1111aaa.", "The fix for #12 landed on main (1111aaa).", "Shipped v1.2 (main, 1111aaa).",
		"Last working commit: 1111aaa", "HEAD moved to 1111aaa and then to 2222bbb.",
		"Depends on branch `feat/auth`.", "Blocked on branch `feat/auth`.", "The follow-up goes on branch `feat/next`.",
		"Screenshots are on the `assets` branch.", "Branch `feat/old` has been merged.", "Branch `feat/old` is abandoned.",
		"Branch `feat/old` can be deleted.", "None of this work is on main.", "Nothing is on main yet.", "The bug is on main.",
		"Direct commits on main are forbidden.", "Window: Monday (diff base `2222bbb`) → head `1111aaa`", "HEAD: ~~1111aaa~~", "~~HEAD is 1111aaa.~~",
		"The crash is fixed — `shop/web@1111aaa` has it.", "`vendor/pdf` unchanged since 1111aaa.", "See `## REST API` in the guide.",
		"The content hash at handoff is `1111aaa2`.", "The capture hash moved to `1111aaa2`.", "The tree is `1111aaa`.", "Tree: `1111aaa`",
		"After the merge (HEAD 1111aaa) I added paging in 2222bbb.", "After merging `fix/old` (HEAD 1111aaa), paging works.",
		"The changes are on the dev machine.", "All work is on the main thread.", "State: WIP-BLOCKED, same as before.",
		"### Where it stopped (historical)\n- Branch: `a`; last commit `1111aaa`.",
	} {
		t.Run(sentence, func(t *testing.T) { wantSource(t, parse(title+"## Status\n"+sentence+"\n"), "", "") })
	}
}

func TestRivals(t *testing.T) {
	for _, c := range []struct{ text, head, branch string }{
		{"We are on `fix/a` at abc1234.\n\nOn staging, HEAD is 1111aaa.", sha, "fix/a"},
		{"HEAD is abc1234.\n\nLast pushed commit: 1111aaa", sha, ""},
		{"HEAD: ~~1111aaa~~ abc1234", sha, ""},
		{"`origin/main` == HEAD == `abc1234`", sha, ""},
		{"Branch and commits: `fix/a`, `1111aaa` (paging),\n`2222bbb` (docs).", "", "fix/a"},
		{"HEAD is abc1234.\n\nLast code commit: 1111aaa", sha, ""},
		{"Branch: `fix/a`\n\nOn main, the latest commit is 1111aaa.", "", "fix/a"},
		{"Work is on branch `fix/a`.\n\nWork is on branch `fix/ab`.", "", ""},
		{"Branch: `fix/a`\n\nmain's HEAD is 1111aaa.", "", "fix/a"},
		{"Branch: `fix/a`\n\nmain has moved on (latest commit 1111aaa).", "", "fix/a"},
	} {
		t.Run(c.text, func(t *testing.T) { wantSource(t, parse(title+"## Status\n"+c.text+"\n"), c.head, c.branch) })
	}
}

// A refresh may rewrite a value only where the words around it stay true.
func TestKeeps(t *testing.T) {
	const neither, branch, head, both = "neither", "branch", "head", "both"
	for _, c := range []struct{ text, now, want string }{
		{"Branch: main\nHEAD: abc1234 (pushed)", "wip", neither},
		{"HEAD is abc1234. It works.", "main", neither},
		{"On `main` at commit `abc1234`, working tree clean.", "main", neither},
		{"Branch `main` is at `abc1234`.", "wip", neither},
		{"Branch `main` is at `abc1234`.", "", both},
		{"HEAD is abc1234 on `main`.", "wip", both},
		{"Branch: main\n\nMain is at abc1234.", "wip", head},
		{"Work is on branch `a` (PR #12, pushed).", "wip", branch},
		{"HEAD is abc1234 and all tests pass.", "main", head},
		{"As of commit abc1234, all 41 tests pass.", "main", head},
		{"main is at abc1234, CI green.", "main", head},
		{"HEAD is abc1234, pushed to origin.", "main", head},
		{"HEAD is abc1234 (tagged v1.2.0).", "main", head},
		{"The latest commit is abc1234, which adds retries.", "main", head},
		{"The last session ended at commit abc1234.", "main", head},
		{"HEAD is abc1234. `make test` passed on it.", "main", head},
		{"HEAD is abc1234. Checks at this commit:", "main", head},
		{"- `make test`: passed\n  - at HEAD abc1234", "main", head},
		{"Last pushed commit: abc1234", "main", head},
		{"Backend HEAD: abc1234", "main", head},
		{"`main` · `abc1234` · 41/41 tests ✅", "main", head},
		{"HEAD `abc1234` | 41/41 | lint clean", "main", head},
		{"HEAD is `abc1234`; all 41 are OK.", "main", head},
		{"HEAD is `abc1234` and everything is working.", "main", head},
		{"The current HEAD, `abc1234`, is done and ready.", "main", head},
		{"Last commit:\n```\nabc1234 Add retries\n1111aaa Start\n```", "main", head},
		{"Branch: main\nHEAD: the last one on the branch, which adds retries", "main", head},
		{"```\nabc1234 (HEAD -> main, origin/main) Add retries\n```", "wip", both},
		{"- `make test`: passed\n  - HEAD: abc1234", "main", head},
		{"- `make test`: passed\n  - Commit: abc1234 (HEAD -> main)", "main", head},
	} {
		doc := parse(title + c.text + "\n")
		keepsBranch, keepsHead := doc.Source.Keeps(c.now, "2222bbb")
		got := map[[2]bool]string{{false, false}: neither, {true, false}: branch, {false, true}: head, {true, true}: both}[[2]bool{keepsBranch, keepsHead}]
		if got != c.want || doc.Source.Head.Text+doc.Source.Branch.Text == "" {
			t.Errorf("%q on %q: keeps %s of %q and %q, want %s", c.text, c.now, got, doc.Source.Branch.Text, doc.Source.Head.Text, c.want)
		}
	}
}
