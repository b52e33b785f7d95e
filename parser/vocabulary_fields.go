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
	{fieldName{kind: branchField, rank: likely}, "feature branch|task branch|local branch|on branch"},
	{fieldName{kind: baseField, rank: certain}, "base|base commit"},
	{fieldName{kind: contentField, rank: certain}, "content"},
	{fieldName{kind: capturedField, rank: certain}, "captured"},
	{fieldName{kind: worktreeField, rank: certain}, "worktree|worktree path|repository worktree|checkout|working dir|working directory|" +
		"local workspace|workspace|repo root|repo path|repository path"},
	{fieldName{kind: worktreeField, rank: likely}, "repository|repo|project"},
	{fieldName{kind: testedField, rank: certain}, "tested at|verified at|validated at|input commit"},
	{fieldName{kind: supersedesField, rank: certain}, "supersedes"},
}}

// The words of a label that is not in fieldNames.
const (
	headNouns    phrases = "head|tip"
	commitNouns  phrases = "commit|sha|hash|revision|コミット|커밋"
	branchNouns  phrases = "branch|分支|ブランチ|브랜치|rama|gałąź"
	recentWords  phrases = "last|latest|current|final|ending|end|newest|recent|当前|目前|最新|現在の|현재"
	neutralWords phrases = "most|local|git|branch|repo|repository|worktree|checkout|working|main|master|exact|actual|full|short|" +
		"known|observed|recorded|handoff|handover|checkpoint|snapshot|session|pushed|本地|" +
		"committed|our|my|project|workspace"

	// momentWords begin the part of a label that says when or where.
	momentWords phrases = "at|when|as|before|prior|after|on|for|of|in|to|this|excluding"

	// codeLabels are labels that may be written as code.
	codeLabels phrases = "head|branch|git rev parse head|git log 1 oneline|git branch show current|git status"

	// inertLabels end the field before them on a line, and mean nothing else.
	inertLabels phrases = "date|time|updated|last updated|created|author|agent|session|pr|ticket|remote|upstream|日期|日付|날짜|datum"
)

var (
	fieldNouns = newWordSet(headNouns + "|" + commitNouns + "|" + branchNouns)

	// otherRoles mark a commit or a branch that is not the checkout's.
	otherRoles = newWordSet("base|baseline|based|origin|remote|upstream|start|starting|started|initial|previous|prior|old|former|" +
		"original|parent|merge|merged|deployed|deploy|production|prod|live|staging|release|released|tag|reviewed|review|pr|target|" +
		"alembic|migration|migrations|schema|submodule|fork|ci|rollback|good|pinned|reference|historical|基线|起始|合并|远端|远程")
	otherBranches = newWordSet("default|main|master|fallback|completed|protected|backup|next|new|future|stale|other|tracking|" +
		"integration|destination|planning|suggested|proposed|recommended|默认")
	copyWords   = newWordSet("origin|remote|upstream|pr|production|prod|deployed|submodule|candidate|artifact")
	testedWords = newWordSet("tested|validated|verified|passed|passes|pass|green|ran")

	// These place a commit in time.
	startWords   = newWordSet("start|starting|started|began|beginning|initial|base|baseline|previous|old|开始|起始")
	beforeWords  = newWordSet("before|prior|pre")
	noteItself   = newWordSet("handoff|handover|note|doc|docs|document|documentation|file|writing|this commit|this update|checkpoint")
	presentWords = newWordSet("handoff|handover|note|document|file|writing|written|this|now|end|close|resume|checkpoint|snapshot|capture")

	// otherTimes mark a sentence about the past, or about what should be.
	otherTimes = newWordSet("was|were|from|since|before|start|started|starting|began|initially|previously|earlier|base|baseline|" +
		"pending|if|until|unless|verify|confirm|ensure|should|must|will|would|reset|revert|create|delete|not")

	// levelWords say that a branch and its remote copy are at the same commit.
	levelWords = newWordSet("in sync with|synced with|synced to|synchronized with|up to date with|even with|level with|aligned with|" +
		"identical to|equal to|equals|same as|matches|matching|both at|both are at|both point")
	apartWords = newWordSet("ahead|behind|diverged|except|plus|but|no longer|isnt")

	// exampleWords, in the line above a code block, mean that it is not a record of fact.
	exampleWords = newWordSet("example|examples|e g|for instance|template|sample|format|expected|fill|like|示例|例如|例えば")
)

// The words of the fixed shapes in prose.
const (
	linkWords   phrases = "is|now|currently|still|at|commit|sits|stands|remains|points|to|clean|pushed|为|是|在"
	headMarks   phrases = "head|tip|current head|当前 head|目前 head"
	headLeads   phrases = "the|and|with|at|clean|is|our"
	treeNouns   phrases = "tree|worktree|git|repo|repository|checkout"
	onLeads     phrases = "is|are|am|were|work|working|currently|committed|complete|lives|clean|remains|still|all|everything|now|checkout"
	branchLeads phrases = "on|local|currently|still|current|name"
	branchLinks phrases = "at|commit|head|tip|sha|currently|now|is|latest|last|current|local|clean|pushed|and|with|working|tree|the|en|em|no|auf|bei|最新"
	onLinks     phrases = "on|en|em|na|auf|sur|su|branch|rama"
	headQueries phrases = "git rev parse head|git rev parse short head|git log 1 oneline|git log oneline 1"

	trunks         phrases = "main|master|develop|dev|trunk"
	branchPrefixes phrases = "feat|feature|fix|bugfix|hotfix|chore|refactor|release|codex|claude|agent"
	noBranchWords  phrases = "unknown|detached|pending|unchanged|same|current|clean|various|multiple|default|yes"

	plainFences phrases = "text|txt|plain|plaintext"
	shellFences phrases = "sh|bash|zsh|shell|console|powershell"
)

const (
	// absentWords say that there is nothing to record.
	absentWords      phrases = "null|nil|n a|na|no|nothing|无|無|なし|없음|keine"
	placeholderWords phrases = "todo|tbd|fixme|xxx|replace me|replaceme|changeme|change me|fill me in|fill in|placeholder"

	// bracketedValues stand in brackets without being placeholders.
	bracketedValues phrases = "pending|done|complete|completed|in progress|wip|blocked|pass|passed|ok|uncommitted|redacted|details|br|unknown|self"
)
