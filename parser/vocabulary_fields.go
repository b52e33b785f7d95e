package parser

// This file has the labels of the snapshot's fields, and the words that tell
// the checkout's commit and branch from the others that a note names.

// fieldNames are the labels and keys of single values.
var fieldNames = lexicon[fieldName]{rows: []row[fieldName]{
	{fieldName{kind: headField, rank: certain}, "head|current head|head commit|current head commit|git head|head sha|head hash|" +
		"current commit|current sha|git commit|git sha|local head|repo head|repository head|当前 head|当前head|目前 head|当前提交|" +
		"当前 commit|交接基準 commit|現在の head|現在のコミット|현재 head|현재 커밋|aktueller commit|" +
		"local and remote head|local remote head|head atual|head actual|head actuel|aktueller head|текущий коммит|текущий head|當前 head|目前 commit|目前提交|現在 head"},
	{fieldName{kind: headField, rank: likely}, "last commit|latest commit|git rev parse head|git log 1 oneline|" +
		"最新提交|最后提交|最近提交|最新コミット|最終コミット|直近のコミット|마지막 커밋|최신 커밋|최근 커밋|letzter commit|" +
		"último commit|ultimo commit|commit actual|commit atual|dernier commit|последний коммит|" +
		"commit actuel|commit corrente|commit attuale|ostatni commit|laatste commit|son commit|commit terakhir|commit cuối|commit mới nhất|" +
		"senaste commit|poslední commit|последний commit|останній коміт|最後提交|最后一次提交|最近一次提交|最后 commit|最後 commit|最近 commit|" +
		"最終 commit|最後のコミット|最新のコミット|直近コミット|마지막 commit|as of commit|written at commit|at commit|last committed|last push commit"},
	{fieldName{kind: headField, rank: possible}, "commit|commit hash|commit sha|commit id|sha|revision|rev|latest|tip|提交|コミット|커밋|коммит"},
	{fieldName{kind: branchHeadField, rank: certain}, "branch head|branch commit|branch sha"},
	{fieldName{kind: branchField, rank: certain}, "branch|git branch|current branch|working branch|active branch|work branch|branch name|" +
		"git branch show current|分支|当前分支|目前分支|工作分支|git 分支|ブランチ|作業ブランチ|現在のブランチ|브랜치|현재 브랜치|작업 브랜치|" +
		"zweig|aktueller branch|rama|rama actual|branch atual|branche|ветка|nhánh|" +
		"gałąź|гілка|текущая ветка|рабочая ветка|branche actuelle|branche courante|rama de trabajo|rama activa|branch de trabalho|branch ativa|ramo|ramo di lavoro|ramo corrente|ramo attuale|arbeitsbranch|當前分支"},
	{fieldName{kind: branchField, rank: likely}, "branch to continue from|branch to resume|branch to use|resume branch|feature branch|task branch|local branch|on branch"},
	{fieldName{kind: baseField, rank: certain}, "base|base commit"},
	{fieldName{kind: contentField, rank: certain}, "content"},
	{fieldName{kind: capturedField, rank: certain}, "captured"},
	{fieldName{kind: worktreeField, rank: certain}, "worktree|worktree path|repository worktree|checkout|working dir|working directory|" +
		"local workspace|workspace|repo root|repo path|repository path"},
	{fieldName{kind: worktreeField, rank: likely}, "repository|repo|project"},
	{fieldName{kind: testedField, rank: certain}, "tested at|verified at|validated at|input commit"},
	{fieldName{kind: supersedesField, rank: certain}, "supersedes"},
}}

const (
	// codeLabels are labels that may be written as code.
	codeLabels phrases = "head|branch|git rev parse head|git log 1 oneline|git branch show current|git status"

	// inertLabels end the field before them on a line, and mean nothing else.
	inertLabels phrases = "date|time|updated|last updated|created|author|agent|session|pr|ticket|remote|upstream|日期|日付|날짜|datum"
)

var (
	// noteItself are words for the note.
	noteItself = newWordSet("handoff|handover|note|doc|docs|document|documentation|file|writing|this commit|this update|checkpoint")

	// otherTimes mark a sentence about the past, or about what should be.
	otherTimes = newWordSet("was|were|from|since|before|start|started|starting|began|initially|previously|earlier|base|baseline|" +
		"pending|if|until|unless|verify|confirm|ensure|should|must|will|would|reset|revert|create|delete|not")

	// exampleWords, in the line above a code block, mean that it is not a record of fact.
	exampleWords = newWordSet("example|examples|e g|for instance|template|sample|format|expected|fill|like|示例|例如|例えば")
)

// The words around a branch in the value of a field.
const (
	branchLinks phrases = "at|commit|head|tip|sha|currently|now|is|latest|last|current|local|clean|pushed|and|with|working|tree|the|en|em|no|auf|bei|最新"
	branchVerbs phrases = "created|new|new branch|using|use|stay on|switched to|working on"
	onLinks     phrases = "on|en|em|na|auf|sur|su|branch|rama"
	headQueries phrases = "git rev parse head|git rev parse short head|git log 1|git log 1 oneline|git log oneline 1"

	trunks         phrases = "main|master|develop|dev|trunk"
	branchPrefixes phrases = "feat|feature|fix|bugfix|hotfix|backport|chore|refactor|release|codex|claude|agent|" +
		"cursor|copilot|devin|jules|wip|spike|experiment|exp|perf|task|issue|sprint|phase|work|dev"
	noBranchWords phrases = "unknown|detached|pending|unchanged|same|current|clean|various|multiple|default|yes"

	plainFences phrases = "text|txt|plain|plaintext|status|handoff"
	shellFences phrases = "sh|bash|zsh|shell|console|powershell"
)

const (
	// absentWords say that there is nothing to record.
	absentWords      phrases = "null|nil|n a|na|no|nothing|无|無|なし|없음|keine"
	placeholderWords phrases = "todo|tbd|fixme|xxx|replace me|replaceme|changeme|change me|fill me in|fill in|placeholder"

	// bracketedValues stand in brackets without being placeholders.
	bracketedValues phrases = "pending|done|complete|completed|in progress|wip|blocked|pass|passed|ok|uncommitted|redacted|details|br|unknown|self"
)
