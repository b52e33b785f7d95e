package parser_test

import (
	"strings"
	"testing"

	"handoff-ls/parser"
)

func parse(text string) *parser.Document { return parser.Parse(text, parser.Options{}) }

func at(doc *parser.Document, span parser.Span) string { return doc.Text[span.Start:span.End] }

// wantSource checks HEAD and the branch, and that their spans hold just them.
func wantSource(t *testing.T, doc *parser.Document, head, branch string) {
	t.Helper()
	if doc.Refused != nil {
		t.Fatal(doc.Refused.Message)
	}
	for name, c := range map[string]struct {
		got  parser.Field
		want string
	}{"HEAD": {doc.Source.Head, head}, "branch": {doc.Source.Branch, branch}} {
		if c.got.Text != c.want {
			t.Errorf("%s = %q, want %q", name, c.got.Text, c.want)
		} else if c.want != "" && !strings.EqualFold(at(doc, c.got.Span), c.want) {
			t.Errorf("the span of %s holds %q, want %q", name, at(doc, c.got.Span), c.want)
		}
	}
}

const (
	sha   = "abc1234"
	title = "# Handoff\n\n"
)

// In these, abc1234 is HEAD wherever the note gives one.
var sourceCases = []struct{ text, head, branch string }{
	// Labels.
	{"- **Branch / git commit:** `main` (`abc1234` + uncommitted changes: the timer)", sha, "main"},
	{"| Ramo di lavoro | `fix/a` |\n|---|---|\n| Data | ieri |", "", "fix/a"},
	{"4 March | SHOP-12\nHEAD abc1234 with local edits.", sha, ""},
	{"We compared it with the remote\nHEAD abc1234 yesterday.", "", ""},
	{"- HEAD: abc1234 (`make test` passed here, CI green)", sha, ""},
	{"HEAD: abc1234\nBranch: main", sha, "main"},
	{"- **HEAD:** `abc1234`\n- **Branch**: `fix/a` (pushed)", sha, "fix/a"},
	{"> **Branch:** fix/a  \n> **Last commit:** abc1234 Add it", sha, "fix/a"},
	{"**Date:** 4 March · **Branch:** `a` · **HEAD:** `abc1234`", sha, "a"},
	{"**As of:** Monday. **Branch:** `main` @ `abc1234` (pushed). **Verdict:** fine", sha, "main"},
	{"Date: today | Branch: a | Commit: abc1234", sha, "a"},
	{"- 🌿 **Branch:** `a`\n- 📌 **Commit:** `abc1234`", sha, "a"},
	{"- **Branch** `a`\n- **HEAD** — `abc1234`", sha, "a"},
	{"- `HEAD`: `abc1234`", sha, ""},
	{"- `git rev-parse HEAD`: `abc1234`", sha, ""},
	{"- Last commit:\n  `abc1234 Add it`", sha, ""},
	{"Exact current HEAD at handoff:\n\n`abc1234`", sha, ""},
	{"- HEAD when this note was written: `abc1234`", sha, ""},
	{"- Head before this handoff commit: `abc1234`", sha, ""},
	{"- Last local commit before this handoff: `abc1234`", sha, ""},
	{"- Final code commit before this note: `abc1234`", sha, ""},
	{"- Commit at handoff: abc1234", sha, ""},
	{"- Ending commit: abc1234\n- Starting commit: 1111aaa", sha, ""},
	{"- HEAD (short): abc1234", sha, ""},
	{"- HEAD = origin/main: abc1234", sha, ""},
	{"- **Branch HEAD at handoff:** `abc1234`", sha, ""},
	{"- Branch HEAD: `abc1234`", sha, ""},
	{"- HEAD: [abc1234](https://example.com/commit/abc1234)", sha, ""},
	{"- HEAD: abc1234-dirty", sha, ""},
	{"- Last commit: \"Merge the two parsers from before\" (abc1234)", sha, ""},
	{"- HEAD: 4458152", "4458152", ""},
	{"- HEAD: ABC1234", "ABC1234", ""},
	{"- Branch for this slice: `fix/a`", "", "fix/a"},
	{"- Persistent branch: `agent/a`\n- Default branch: `main`", "", "agent/a"},
	{"- Branch: `main...origin/main`", "", "main"},
	{"- Branch: `fix/a` from `main` @ `1111aaa`", "", "fix/a"},

	// One label for several values, and one value with several facts.
	{"- Branch / commit: `main` / `abc1234`", sha, "main"},
	{"- Branch & HEAD: fix/a @ abc1234", sha, "fix/a"},
	{"- HEAD / branch: `abc1234` / `fix/a`", sha, "fix/a"},
	{"- Repo / branch: `example/shop` / `fix/a`", "", "fix/a"},
	{"- Branch / commit: `develop`; changes are ready", "", "develop"},
	{"- Branch / commit: {{BRANCH}} @ {{COMMIT}}", "", ""},
	{"- Branch / commit:", "", ""},
	{"- HEAD: `abc1234` on `fix/a`", sha, "fix/a"},
	{"- Last commit: `abc1234` on master (not pushed)", sha, "master"},
	{"- HEAD: abc1234 (main)", sha, "main"},
	{"- HEAD: `fix/a` @ `abc1234`", sha, "fix/a"},
	{"- Branch: `fix/a` (head `abc1234`), pushed", sha, "fix/a"},
	{"- Branch: `fix/a`, tree clean at `abc1234`.", sha, "fix/a"},
	{"- Repo: `example/shop` (branch `main`)", "", "main"},
	{"- `main` HEAD: `abc1234`", sha, "main"},
	{"- Canonical `main`: `abc1234`", sha, "main"},
	{"- Branch: fix/a\n- `main` HEAD: `1111aaa`", "", "fix/a"},

	// Tables, fences, headings and records.
	{"| | |\n|-|-|\n| **Branch** | `a` |\n| **HEAD** | `abc1234` (pushed) |", sha, "a"},
	{"| Branch | HEAD | Tree |\n|-|-|-|\n| a | abc1234 | clean |", sha, "a"},
	{"| Repo | Branch | HEAD |\n|-|-|-|\n| x | a | 1111aaa |\n| y | b | 2222bbb |", "", ""},
	{"| | Before | After |\n|-|-|-|\n| HEAD | 1111aaa | 2222bbb |", "", ""},
	{"| Item | Last commit |\n|-|-|\n| Paging | `1111aaa` |", "", ""},
	{"## Last Commit\n```\nabc1234 Add it\n```\n## Branch\n`a`", sha, "a"},
	{"## Latest commit\n- SHA: `abc1234`", sha, ""},
	{"## Git\n- Branch: main\n- Latest: `abc1234` — tidy", sha, "main"},
	{"```text\nCURRENT HEAD COMMIT: abc1234\n```", sha, ""},
	{"```sh\n$ git rev-parse HEAD\nabc1234\n$ git status -sb\n## a...origin/a\n```", sha, "a"},
	{"## Commits\n```\nabc1234 (HEAD -> a, origin/a) Add it\n1111aaa Start\n```", sha, "a"},
	{"## Recent commits\n- `1111aaa` Start\n- `abc1234` Add it (HEAD)", sha, ""},
	{"```yaml\nbranch: a\nhead: abc1234\n```", sha, "a"},
	{"## Where things are\n- Branch: a\n- Commit: abc1234", sha, "a"},
	{"## Verified state\n- Branch: a\n- HEAD: abc1234", sha, "a"},

	// Prose.
	{"HEAD is `abc1234`.", sha, ""},
	{"Tree clean, HEAD = abc1234, nothing pushed.", sha, ""},
	{"Branch `dev`, working tree clean, HEAD `abc1234`.", sha, "dev"},
	{"Merged the fix as 1111aaa; HEAD is now at\n`abc1234`.", sha, ""},
	{"`main` is at `abc1234` (after the release).", sha, "main"},
	{"**Main is at `abc1234`**", sha, "main"},
	{"We are on `fix/a` at commit `abc1234`.", sha, "fix/a"},
	{"HEAD == `origin/main` == `abc1234`", sha, ""},
	{"- Git: `main = origin/main = abc1234`", sha, "main"},
	{"This note is for whoever goes on with the paging of the search results. Branch at time of handoff: `a`", "", "a"},
	{"Read the plan and the log of the last week before anything else here. HEAD at handoff: `abc1234`.", sha, ""},
	{"`origin/main` is at `1111aaa`.", "", ""},
	{"The latest commit is `abc1234`.", sha, ""},
	{"## Git state\nOn `main`. All pushed.", "", "main"},
	{"The work is on branch **`fix/a`** (4 commits).", "", "fix/a"},
	{"- Branch **`fix/a`**, based on `origin/main` **`1111aaa`**.", "", "fix/a"},
	{"Branch: fix/a\n\n`main` is at `1111aaa`.", "", "fix/a"},
	{"`main` is at `abc1234`. `make test` passes.", sha, "main"},

	{"We left `dev` alone, and the current commit at handoff time is `abc1234`.", sha, ""},
	{"HEAD at the time of writing was `abc1234`.", sha, ""},
	{"Check that HEAD at handoff is `abc1234`.", sha, ""},
	{"HEAD at the start of this session was `1111aaa`.", "", ""},
	{"On branch `dev`, up to date with `origin/dev` at `abc1234`.", sha, "dev"},
	{"- Branch: `dev`, follows `origin/dev`, both at `abc1234`", sha, "dev"},
	{"- Branch: `fix/a`, up to date with `origin/main` at `1111aaa`", "", "fix/a"},
	{"- Branch: `dev`, two ahead of `origin/dev` at `1111aaa`", "", "dev"},
	{"- Branch: `dev` at merge commit `abc1234`", sha, "dev"},
	{"- Branch: `dev` (clean, pushed at `abc1234`)", sha, "dev"},
	{"> Monday · fix/a @ abc1234 · clean", sha, "fix/a"},
	{"> fix/merge-order @ abc1234", sha, "fix/merge-order"},
	{"Branch `fix/a`, commit `abc1234`.", sha, "fix/a"},
	{"Branch `fix/a` (`abc1234`) is pushed.", sha, "fix/a"},
	{"The parent branch `fix/a` (`1111aaa`) is gone.", "", ""},
	{"Last updated: Monday (commit `abc1234`)", sha, ""},
	{"As of commit `1111aaa`.\n\nHEAD is `abc1234`.", sha, ""},
	{"## Done\nUpdated the docs in commit `1111aaa`.", "", ""},
	{"Updated the docs in commit `1111aaa`.", "", ""},
	{"HEAD and `origin/main` are both at `abc1234`.", sha, ""},
	{"Branch: dev\n\nThe tip of `dev` is `abc1234`, and the tip of `main` is `1111aaa`.", sha, "dev"},
	{"- Git status: clean at `abc1234`", sha, ""},
	{"- Branch: `dev`, último commit `abc1234`", sha, "dev"},
	{"- Tested commit: `2222bbb`. Topic head: `1111aaa`", "", ""},
	{"- Git: `abc1234` auf `dev`", sha, "dev"},
	{"## Git state\n`master`, nothing to push.", "", "master"},
	{"- Last code commit: `abc1234`", sha, ""},
	{"- Last code commit: `1111aaa`\n- HEAD: `abc1234`", sha, ""},
	{"- Commit (release candidate): 1111aaa", "", ""},
	{"- It is merged. Topic head: `1111aaa`", "", ""},

	{"The session ended at commit `abc1234`.", sha, ""},
	{"Nothing is committed: the work is uncommitted on top of `abc1234`.", sha, ""},
	{"The tree is clean and pushed at `abc1234`.", sha, ""},
	{"Branch: `main`, tracking `origin/main`; both at `abc1234`", sha, "main"},
	{"All is pushed (`abc1234` is HEAD on main).", sha, "main"},
	{"Repo state: `abc1234` (main)", sha, "main"},
	{"HEAD on dev at abc1234 (the timer), with 1111aaa before it.", sha, "dev"},
	{"HEAD is abc1234 (unchanged from session start).", sha, ""},
	{"Current verified HEAD: `abc1234`", sha, ""},
	{"HEAD `abc1234`, `make test` green.", sha, ""},
	{"## Next\n1. `git checkout fix/a`\n2. `git log -1` should show `abc1234 Add it`.", sha, "fix/a"},
	{"HEAD should be `1111aaa` or newer.", "", ""},
	{"If HEAD is `1111aaa`, run the migration.", "", ""},
	{"When I started, HEAD was `1111aaa`.", "", ""},
	{"We began at 1111aaa, and HEAD is now `abc1234`.", sha, ""},
	{"On the server, the deployed HEAD is `1111aaa`.", "", ""},
	{"**Production:** all is well. `main` is at `1111aaa`.", "", ""},
	{"## Tests\nAll pass with HEAD at `1111aaa`.", "", ""},
	{"Work stopped at `abc1234` on `fix/a`.", sha, "fix/a"},
	{"We're at `abc1234` on main.", sha, "main"},
	{"Latest commit on main — `abc1234`", sha, "main"},
	{"The last commit, `abc1234`, adds retries.", sha, ""},
	{"Resume from commit `abc1234`.", sha, ""},
	{"Repo `shop` @ `abc1234`", sha, ""},
	{"## Status\n- The shop's `main` at `abc1234`, clean.", sha, "main"},
	{"- **Branch:** all work is on `main`, pushed.", "", "main"},
	{"- Branch `fix/a`: ready", "", "fix/a"},
	{"- Branch / PR: `wip`, #12", "", "wip"},
	{"Branch: dev\n\nOpen: `fix/a` (tip `1111aaa`).", "", "dev"},
	{"`fix/a` is cut off `main` at `1111aaa`.", "", ""},
	{"Please fast-forward `main` to `1111aaa`.", "", ""},
	{"All pushed to `main`: `1111aaa`, `2222bbb`.", "", "main"},
	{"- Commit: `1111aaa` (paging), `2222bbb` (docs)", "", ""},
	{"## Commits\n- `abc1234` Add it ← current tip\n- `1111aaa` Start", sha, ""},
	{"Docs commit: `1111aaa`", "", ""},
	{"Branch `a` at `abc1234`.\n\nThe fork is open, head `1111aaa`.", sha, "a"},
	{"## Status\nThe first commit on `main`: `1111aaa`", "", ""},
	{"Local / GitHub tip: `abc1234`", sha, ""},
	{"Capture-time HEAD and `origin/main` were both `abc1234`.", sha, ""},
	{"## State: `pre-1.0 @ abc1234`", sha, "pre-1.0"},
	{"Two commits on main (1111aaa code, 2222bbb docs).", "", "main"},
	{"Use a detached worktree on `CANDIDATE_SHA`.", "", ""},
	{"Last commit (pushed to origin/main): `abc1234`", sha, ""},
	{"HEAD (on origin): `1111aaa`", "", ""},
	{"HEAD: merge commit `abc1234`", sha, ""},
	{"HEAD: `origin/main` = `abc1234`", sha, ""},
	{"Last commit: \"Start the timer\" `abc1234`", sha, ""},
	{"Pushed to origin/main (HEAD `abc1234`).", sha, ""},
	{"I did not commit, and HEAD is still `abc1234`.", sha, ""},
	{"HEAD is not `1111aaa`.", "", ""},
	{"The branch is at `abc1234`.", sha, ""},
	{"`abc1234` is the latest commit.", sha, ""},
	{"As of: `abc1234`", sha, ""},
	{"At commit `abc1234`, on `main`.", sha, "main"},
	{"۳ تست، ३ tests, #. HEAD is 9910622.", "9910622", ""},
	{"HEAD is abc1234; `make test` passed. (stale: edited)", sha, ""},
	{"Done. Tip `abc1234`, pushed.", sha, ""},
	{"State at HEAD (commit abc1234, pushed):", sha, ""},
	{"The files now match prod at 0123456789abcdef0123456789abcdef.", "", ""},
	{"- **`origin/main` HEAD**: `1111aaa`", "", ""},
	{"- **Main HEAD:** `abc1234`\n- **Branch fix/a:** can go", sha, "main"},
	{"The current local branch is `wip`.", "", "wip"},
	{"`main` is 3 commits ahead of `origin/main`.", "", "main"},
	{"There are four commits on `fix/a`.", "", "fix/a"},
	{"Branch `fix/a` was merged.", "", ""},
	{"Keep the backup branch `wip`.", "", ""},
	{"The fix relies on `retry` and on `upload/client.go`.", "", ""},
	{"## Next\n1. `git checkout -b fix/b`", "", ""},

	// Languages.
	{"分支 `a`，交接时 HEAD 仍为 `abc1234`。", sha, "a"},
	{"- 作業開始時HEAD: `1111aaa`\n- 終了時のHEAD: `abc1234`\n- 対象ブランチ: `a`", sha, "a"},
	{"- 作業開始時HEAD: `1111aaa`", "", ""},
	{"変更は `fix/a` ブランチにあります。", "", "fix/a"},
	{"세션 시작 HEAD `1111aaa` → 종료 HEAD `abc1234`", sha, ""},
	{"Wir sind auf dem Zweig `a`, HEAD bei Übergabe ist `abc1234`.", sha, "a"},
	{"Rama `a`. HEAD de inicio: `1111aaa`. HEAD al cierre: `abc1234`.", sha, "a"},
	{"Рабочая ветка — `a`. HEAD на момент передачи: `abc1234`.", sha, "a"},
	{"- Gałąź: `a`\n- Ostatni commit: abc1234", sha, "a"},
	{"- 当前分支：`a`。\n- 当前 HEAD：`abc1234`，已推送", sha, "a"},
	{"- 目前分支：a\n- 交接基準 commit：`abc1234`", sha, "a"},
	{"当前HEAD为 `abc1234`。", sha, ""},
	{"- ブランチ: `a`\n- 最新コミット: abc1234", sha, "a"},
	{"- 브랜치: `a`\n- 마지막 커밋: `abc1234`", sha, "a"},
	{"- Branch: a\n- Letzter Commit: abc1234", sha, "a"},

	// Other roles.
	{"- Base commit: 1111aaa\n- Merge commit: 2222bbb\n- Deployed commit: 3333ccc\n- Tested commit: 4444ddd\n- HEAD: abc1234", sha, ""},
	{"- Starting HEAD: 1111aaa\n- HEAD at session start: 2222bbb\n- HEAD before this session: 3333ccc", "", ""},
	{"- Remote HEAD: 1111aaa\n- origin/main HEAD: 2222bbb\n- Last commit on origin: 3333ccc\n- PR #3 head: 4444ddd", "", ""},
	{"- Last verified commit: 1111aaa\n- Last known good commit: 2222bbb\n- Latest onboarding commit: 3333ccc", "", ""},
	{"- Base branch: `main`\n- Completed task branch: `a`\n- Fallback branch: `b`\n- Branch protection: on", "", ""},
	{"- HEAD: pending (parent `1111aaa`)", "", ""},
	{"- HEAD: `origin/main` at `1111aaa`", "", ""},
	{"- HEAD: 1111aaa..2222bbb", "", ""},
	{"- HEAD: `1111aaa` → `abc1234`", sha, ""},
	{"- Branch: HEAD", "", ""},
	{"- Branch: Pending review.", "", ""},
	{"## Recent commits\n- abc1234 Add it\n- 1111aaa Start", "", ""},
	{"## Done\n### Paging\n- Commit: `1111aaa`", "", ""},
	{"## Verification\n- HEAD: 1111aaa\n- `make test`: passed", "", ""},
	{"`make test` passed at HEAD (`1111aaa`).", "", ""},
	{"HEAD was `1111aaa` when I started.", "", ""},
	{"The upstream library's `main` is at `1111aaa`.", "", ""},
	{"## Next\n1. Confirm that HEAD is `abc1234`.\n2. Create branch `fix/b`.", sha, ""},
	{"## Pull requests\n- `fix/a` @ `1111aaa`\n- `fix/b` @ `2222bbb`", "", ""},
	{"## API\n- HEAD: 1111aaa\n## Web\n- HEAD: 2222bbb", "", ""},
	{"- Backend HEAD: 1111aaa\n- Frontend HEAD: 2222bbb", "", ""},
	{"HEAD: abc1234\n## The library\n- HEAD: 1111aaa", sha, ""},
	{"<!-- HEAD: 1111aaa -->", "", ""},
	{"For example:\n```\nHEAD: 1111aaa\n```", "", ""},
	{"```markdown\nHEAD: 1111aaa\n```", "", ""},
	{"## Previous session\n- HEAD: 1111aaa", "", ""},

	// A commit beside the branch that the note is known to be on.
	{"Branch: pager\n## Status\npager (`abc1234`), nothing else to say.", sha, "pager"},
	{"Branch: pager\n## Status\nOn pager, `1111aaa` adds the cursor.", "", "pager"},
	{"## State\n`fix/a` is checked out at `abc1234`.", sha, "fix/a"},
	{"## State\n`ui/pager` (current branch) now points at `abc1234`.", sha, "ui/pager"},
	{"## Notes\n`fix/a` is the active branch and its head is `abc1234`.", sha, "fix/a"},
	{"## Notes\nThe mirror lags; its HEAD is `1111aaa`.", "", ""},

	// Where a trunk stands says little beside another branch.
	{"## State\n`main` is at `1111aaa`. Paging went into `dev`.", "", ""},
	{"## State\n`main` is at `abc1234`, clean. `fix/b` awaits review.", sha, "main"},

	// The present, in more words.
	{"## Status\nWe're now at `abc1234`.", sha, ""},
	{"## Notes\nNothing was committed, so HEAD is still `abc1234`.", sha, ""},
	{"## Notes\nToday moved. HEAD went from `1111aaa` to `abc1234`.", sha, ""},
	{"## Status\nTwo files are uncommitted on top of HEAD `abc1234`.", sha, ""},
	{"## Status\nEverything is committed and pushed at `abc1234`.", sha, ""},
	{"## Status\nAll three fixes are pushed to `main` (latest commit `abc1234`).", sha, "main"},
	{"## Right now\nStopped at `abc1234`.", sha, ""},
	{"## Git\n最新 commit: `abc1234`\n\n上一个 commit: `1111aaa`", sha, ""},
	{"- Commit: `abc1234` · `main`", sha, "main"},

	// Another owner, in a remark or at the head of the item.
	{"## Notes\nI read the port (cloned to `/tmp/port`, HEAD `1111aaa`).", "", ""},
	{"## Notes\n- shop-api main: current tip `1111aaa`", "", ""},
	{"## Notes\nThe plan is written down. Checkpoint commit `1111aaa`.", "", ""},
	{"- Latest commit:\n  - `1111aaa` Start\n  - `2222bbb` Add it", "", ""},

	// Far from the state, a commit among others is one episode's.
	{"## Paging\nBegun in `1111aaa`.\n## Review\nThe fork is ready, pushed head `2222bbb`.", "", ""},
	{"## Paging\nBegun in `1111aaa`.\n## Review\nThat is all. HEAD is `abc1234`.", sha, ""},
	{"## Previous milestone\nTree clean, HEAD `1111aaa`.", "", ""},
	{"Session takeover HEAD: `1111aaa`", "", ""},
	{"## Git\n- `main` = `1111aaa`\n- `pager` = `2222bbb`", "", ""},

	{"## Task\nPorting the fix. I'm on `backport/cookies`; it has conflicts.", "", "backport/cookies"},

	// A name that stands by itself at the top.
	{"`main` · two files are dirty", "", "main"},
	{"Branch `fix/a`. Prior handoff:\n`old.md`", "", "fix/a"},

	// Ordinary sentences that resemble a shape.
	{"## Status\nCurrent status: in-progress\n\nWork is on branch `main` at `abc1234`.", sha, "main"},
	{"## Status\n`main` is at `abc1234`, clean. I'm working on `parseConfig`.", sha, "main"},
	{"## Status\nWork is on branch `main`. `develop` is the development branch.", "", "main"},
	{"## Status\nWe are on branch `fix/a`. `main` is checked out in the other worktree.", "", "fix/a"},
	{"## Status\nAll changes are in `internal/parser`. Current repo: `shop`", "", ""},
	{"## Status\nThe API has `v1` (legacy) and `v2` (current).", "", ""},
	{"## Status\n- [x] Paging — implemented in commit `1111aaa`", "", ""},
	{"## Status\nFixed the typo. Commit `1111aaa` on `main`. Then I started paging.", "", ""},
	{"## Status\nI made three commits on top of HEAD `1111aaa`.", "", ""},
	{"## Status\nThe submodule was bumped, so we're now at `1111aaa`.", "", ""},
	{"## Notes\nI cloned `libfoo`. Its HEAD is `1111aaa`.", "", ""},
	{"Branch: main\n## Status\nThe bug was introduced on main (`1111aaa`).", "", "main"},
	{"## Status\nI modified the parser on top of `1111aaa` and committed it.", "", ""},
	{"## Status\nThe sibling repo `shop-api` is checked out at `../shop-api`.", "", ""},
	{"## Status\n`main` is at `1111aaa`; `fix/b` is at `2222bbb` and awaits review.", "", ""},
	{"## Status\nAnything pushed to `main` deploys. See their branch `feat/search` for the API.", "", ""},
	{"## Next steps\n1. Carry on with `parseConfig`.", "", ""},
	{"- Last commit: abc1234 on rate-limiting and retries", sha, ""},

	// Plain statements that a veto must spare.
	{"## Notes from today\nHEAD is `abc1234`.", sha, ""},
	{"## Done\nPaging, in `1111aaa`.\n## Notes\nAll pushed; HEAD is `abc1234`.", sha, ""},
	{"## Status\nWork resumed on branch `fix/a`.", "", "fix/a"},
	{"## Status\nBranch `fix/a` has three commits; its tip is `abc1234`.", sha, "fix/a"},
	{"## Status\n`main` matches its upstream at `abc1234`.", sha, "main"},
	{"## Done\nPaging, in `1111aaa`.\n## Notes\nHEAD `abc1234`, working tree clean.", sha, ""},
	{"## Done\nPaging, in `1111aaa`.\n## Notes\nThe latest commit is `abc1234`.", sha, ""},
	{"## Done\nPaging, in `1111aaa`.\n## Progress\nThe working tree is clean at `abc1234`.", sha, ""},
	{"## Status\nThe repo is clean and its HEAD is `abc1234`.", sha, ""},
	{"## Status\nBranch `fix/a` is pushed, and its latest commit is `abc1234`.", sha, "fix/a"},
	{"## Status\n`main` is at `abc1234` after merging `fix/a`.", sha, "main"},
	{"## Status\nSession summary (2026-03-04, HEAD `abc1234`)", sha, ""},
	{"## Status\nWork is on branch `v1.2.0` at `abc1234`.", sha, "v1.2.0"},

	// Words that are not the branch's name.
	{"## Notes\nThree tests fail (all in `help_output`).", "", ""},
	{"## メモ\n漏れは cold-start で実装する。", "", ""},
	{"## State\n`main` = `abc1234` (fast-forward of branch `pager`).", sha, "main"},
	{"## State\n`v1.2.1` @ `1111aaa` is out.", "", ""},
	{"## Task / branch\nFinish the plan, commit/push.", "", ""},
	{"- Commit: abc1234 on clean-history", sha, "clean-history"},
	{"- Branch: Active `fix/a`", "", "fix/a"},
	{"## Branch\nI'm on `fix/a`.", "", "fix/a"},
	{"- ブランチ: fix/a・未push", "", "fix/a"},
	{"## Notes\nIt throws. We are on the retry-path error branch.", "", ""},
	{"- HEAD: `setup-1.2.exe` @ `abc1234`", sha, ""},

	// Look-alikes.
	{"- HEAD: see run 18234567", "", ""},
	{"- Commit: 20260304", "", ""},
	{"- Branch: claude/happy-turing-55cb19a", "", "claude/happy-turing-55cb19a"},
	{"- HEAD: 01a16fb2-0bef-78e0-88d6-e957c6477356", "", ""},
	{"- Alembic head: 4f2a9c1d07ab", "", ""},

	// Journals.
	{"## 2026-03-04\nHEAD: abc1234\n## 2026-02-01\nHEAD: 1111aaa\nBranch: old", sha, ""},
	{"## Feb 1, 2026\nHEAD: 1111aaa\n## 4 March 2026\nHEAD: abc1234", sha, ""},
	{"## 01.02.2026\nHEAD: 1111aaa\n## 04.03.2026\nHEAD: abc1234", sha, ""},
	{"## 2026年2月1日\nHEAD: 1111aaa\n## 2026年3月4日\nHEAD: abc1234", sha, ""},
	{"## 2026-03-04 11:00 AM\nHEAD: 1111aaa\n## 2026-03-04 2:30 PM\nHEAD: abc1234", sha, ""},
	{"## 2026-03-04 validation fixes\nHEAD: abc1234\n## 2026-02-01 more tests\nHEAD: 1111aaa", sha, ""},
	{"## Session 9\nHEAD: 1111aaa\n## Session 10\nHEAD: abc1234", sha, ""},
	{"## 2026-03-04\nNo commit yet.\n## 2026-02-01\nHEAD: 1111aaa", "", ""},
	{"## Status (2026-03-01)\nHEAD: abc1234\n## Completed (2026-03-02)\n- a", sha, ""},
	{"Date: 2026-02-01\nHEAD: 1111aaa\n## Update 2026-03-04\nHEAD: abc1234", sha, ""},
	{"Date: 2026-03-04\nHEAD: abc1234\n## Update 2026-02-01\nHEAD: 1111aaa", sha, ""},

	// Where the checkout is, told in passing.
	{"Branch: abc1234 (after the merge)", sha, ""},
	{"Branch: created `fix/a` from `main`.", "", "fix/a"},
	{"Branch: unlike `fix/a`, it is not pushed.", "", ""},
	{"Branch: paging `abc1234`", sha, "paging"},
	{"## Status\nBranch or worktree: `worktrees/paging` (branch `main`)", "", "main"},
	{"## Status\nSDK — branch 2.1 @ 1111aaa\n\nWork is on `main`.", "", "main"},
	{"## Status\nWe are on FIX-LOGIN at abc1234.", sha, "FIX-LOGIN"},
	{"## Status\nWork is on branch PROJ-ABC.", "", "PROJ-ABC"},
	{"## Status\nRepo `shop`, branch `main`; last commit before this report `abc1234`.", sha, "main"},
	{"```status\nHEAD: abc1234\n```", sha, ""},
	{"Branch: 4471203", "", "4471203"},
	{"Branch: 20260304a", "", "20260304a"},
	{"Branch: 1111aaa\nHEAD: abc1234", sha, "1111aaa"},
	{"Branch: abc1234\nHEAD: abc1234", sha, ""},
	{"HEAD: abc1234 / main. Nothing else changed.", sha, "main"},
	{"Monday · `/srv/shop`\n`fix/a` @ `abc1234` · docs only", sha, "fix/a"},
	{"## Checks\n- Current branch and head: `fix/a` at `abc1234`.", sha, "fix/a"},
	{"Branch: main\n## Notes\nMain is now on the paging merge commit (`abc1234`).", sha, "main"},
	{"## Commits\n- `abc1234 Add paging` — current HEAD\n- `1111aaa Add a test`", sha, ""},
	{"ブランチは `fix/a`、最新は `abc1234`。", sha, "fix/a"},
	{"## Status\nThe tree is on `retry-upload`.", "", "retry-upload"},

	// What a refresh on another branch leaves reads back.
	{"## Notes\n`main` is at `1111aaa`.\n\n- Branch: `a`\n- HEAD: `abc1234`\n- Content: `tree:0123456789abcdef`", sha, "a"},
	{"- Local `fix/a`: `abc1234`\n- Content: `tree:0123456789abcdef`", sha, "fix/a"},
	{"- HEAD: abc1234 (fix/a)", sha, "fix/a"},

	// What a refresh adds settles a dispute.
	{"## Git\n- HEAD: 1111aaa\n- HEAD: 2222bbb\n- HEAD: `abc1234`\n- Content: `tree:0123456789abcdef`", sha, ""},
	{"## Git\n- HEAD: 1111aaa\n## Source\n- HEAD: `abc1234`\n- Content: `tree:0123456789abcdef`", sha, ""},
}

func TestSource(t *testing.T) {
	for _, c := range sourceCases {
		t.Run(c.text, func(t *testing.T) {
			doc := parse(title + c.text + "\n")
			wantSource(t, doc, c.head, c.branch)
			if len(doc.Problems) > 0 {
				t.Errorf("problems: %+v", doc.Problems)
			}
		})
	}
}

func TestSourceInFrontMatter(t *testing.T) {
	for _, c := range []struct{ keys, head, branch string }{
		{"git_commit: abc1234\ngit_branch: a", sha, "a"},
		{"commit: \"abc1234\"\nbranch: 'a'", sha, "a"},
		{"commit: 0123456", "0123456", ""},
		{"commit: 123e456", "123e456", ""},
		{"headSha: abc1234\nbase_commit: 1111aaa", sha, ""},
		{"git:\n  branch: a\n  head: abc1234", sha, "a"},
		{"git_commit: abc1234 (plus local edits)", sha, ""},
		{"git_commit: N/A (not a repository)\nbranch: null", "", ""},
		{"commit: no-commit\nrevision: 3", "", ""},
		{"deploy:\n  commit: 1111aaa", "", ""},
	} {
		t.Run(c.keys, func(t *testing.T) {
			doc := parse("---\n" + c.keys + "\n---\n" + title)
			wantSource(t, doc, c.head, c.branch)
			if len(doc.Problems) > 0 {
				t.Errorf("problems: %+v", doc.Problems)
			}
		})
	}
}

func TestSubject(t *testing.T) {
	for _, value := range []string{
		"`abc1234` Add it", "`abc1234 Add it`", "abc1234 — Add it", "`abc1234` (Add it)", "`abc1234` - \"Add it\"", "`abc1234` `Add it`",
		"[abc1234](https://example.com/c) Add it",
	} {
		doc := parse("Last commit: " + value + "\n")
		if got := doc.Source.Subject; got.Text != "Add it" || at(doc, got.Span) != "Add it" {
			t.Errorf("%s: subject = %q at %q", value, got.Text, at(doc, got.Span))
		}
	}
}

func TestProblems(t *testing.T) {
	const none, placeholder, malformed = "none", "placeholder", "malformed"
	for text, want := range map[string]string{
		"HEAD: <commit sha>":          placeholder,
		"Branch: {{BRANCH}}":          placeholder,
		"## Goal\n[one line]":         placeholder,
		"Next: TODO":                  placeholder,
		"HEAD: abc12":                 malformed,
		"HEAD: abc123g":               malformed,
		"Content: tree:xyz":           malformed,
		"HEAD: <this commit>":         none,
		"HEAD: pending":               none,
		"HEAD: see `git log -1`":      none,
		"HEAD: v1.2.3":                none,
		"Head: `classifier.1`":        none,
		"Status: TODO":                none,
		"Status: [DONE]":              none,
		"Blockers: [none]":            none,
		"Next: [the plan](plan.md)":   none,
		"Next: remove the TODO":       none,
		"## Template\nGoal: [a goal]": none,
	} {
		got := none
		for _, p := range parse(title + text + "\n").Problems {
			if got = malformed; p.Placeholder {
				got = placeholder
			}
		}
		if got != want {
			t.Errorf("%q: problem = %s, want %s", text, got, want)
		}
	}
}
