package parser

// This file holds the spellings that we know, in the form that titleWords
// gives: lower case, no punctuation, no remarks in parentheses.

// topicNames are whole titles. They serve for headings, tags, labels and keys.
var topicNames = lexicon[topic]{rows: []row[topic]{
	{topic{part: Objective}, "objective|objectives|goal|goals|task|tasks|purpose|mission|aim|why|feature|intent|problem|" +
		"current task|current goal|current objective|current focus|active task|active objective|active scope|" +
		"original task|original intent|original request|original goal|user request|session goal|primary goal|main goal|" +
		"目标|目標|目的|任务|任務|当前任务|ゴール|タスク|목표|목적|ziel|ziele|aufgabe|auftrag|objetivo|objectif"},
	{topic{part: Acceptance}, "acceptance|acceptance criteria|success criteria|definition of done|done when|exit criteria|" +
		"验收标准|驗收標準|完了条件|受け入れ条件|완료 조건|akzeptanzkriterien"},
	{topic{part: Scope}, "scope|in scope|out of scope|non goal|non goals|nongoals|constraints|boundaries|guardrails|" +
		"hard rules|forbidden|do not touch|allowed changes|authorization|permissions|" +
		"范围|範圍|影响范围|約束|约束|範囲|スコープ|制約|범위|제약|umfang|grenzen"},
	{topic{part: Source}, "source|source state|source snapshot|snapshot|git|git state|git info|git context|repository state|" +
		"repo state|workspace state|checkout state|metadata|session metadata|仓库状态|git 状态|git 狀態|リポジトリ状態|저장소 상태"},
	{topic{part: Progress}, "progress|status|state|current state|current status|summary|tl dr|tldr|completed|done|in progress|" +
		"partial|completed work|work completed|what was done|where we are|confirmed|unverified|not yet verified|" +
		"changed not yet verified|进度|進度|状态|狀態|当前状态|已完成|進捗|現状|状況|完了|진행 상황|현재 상태|완료|stand|fortschritt|erledigt"},
	{topic{part: Evidence}, "evidence|verification|verified|validation|validated|tests|testing|test results|test status|tests run|" +
		"checks|proof|commands run|验证|驗證|测试|測試|検証|テスト|검증|테스트|verifikation|prüfung|nachweise"},
	{topic{part: Next}, "next|next step|next steps|next action|next actions|next task|next tasks|next up|up next|whats next|" +
		"next session|immediate next step|immediate next steps|remaining|remaining work|work remaining|todo|to do|todos|" +
		"pending|action items|follow up|follow ups|resume|resume from|resume here|resume with|start here|open|" +
		"下一步|待办|待辦|后续|次のステップ|次にやること|次の作業|다음 작업|다음 단계|남은 작업|nächste schritte|nächster schritt|offen"},
	{topic{part: Preconditions}, "preconditions|precondition|resume preconditions|prerequisites|before you start|before resuming"},
	{topic{part: Decisions}, "decision|decisions|decisions made|key decisions|决策|決定事項|결정 사항|entscheidungen"},
	{topic{part: DeadEnds}, "dead end|dead ends|attempted approaches|failed approaches|tried|ruled out|sackgassen"},
	{topic{part: OpenQuestions}, "open question|open questions|questions|unknowns|offene fragen"},
	{topic{part: Blockers}, "blocker|blockers|blocked|blocked by|blocked on|阻塞|ブロッカー"},
	{topic{part: RunningWork}, "running work|running jobs|active processes|background jobs|workers|active workers|active writer"},
	{topic{part: ExternalEffects}, "external effects|external effect|external actions|side effects"},
	{topic{part: StopConditions}, "stop conditions|stop condition|stop if|stop when|stop boundary"},
	{topic{part: Attempts}, "attempts|attempt|attempt budget|retry budget"},
	{topic{list: preserveList}, "untracked files to preserve|files to preserve|preserve|untracked to preserve"},
	{topic{list: dirtyList}, "dirty|dirty files|dirty paths|dirty state|uncommitted|uncommitted changes|uncommitted files|" +
		"untracked|untracked files|untracked paths|untracked entries|working tree|working tree status|worktree status|git status|" +
		"工作区|工作區|未提交"},
	{topic{list: changedList}, "changed files|files changed|modified files|files modified|files touched|touched files|" +
		"files created|created files|new files|changed paths|working set|变更文件|修改文件|変更ファイル|변경 파일|geänderte dateien"},
	{topic{list: readingList}, "files|key files|critical files|relevant files|important files"},
}}

// topicKeywords are looked for inside a heading that is no whole title.
var topicKeywords = lexicon[topic]{rows: []row[topic]{
	{topic{aside: true}, "example|examples|template|sample|prompt template|recent commits|commit history|commit log|commits|" +
		"previous handoff|prior handoff|previous handoffs|historical|superseded|other repositories|示例|模板"},
	{topic{list: readingList}, "read next|required reading|to read|read on resume|to inspect|critical files|key files|" +
		"critical references|relevant files|important files"},
	{topic{}, "files to change|files to create|files to modify|next js"},
	{topic{part: Scope}, "non goal|non goals|out of scope|forbidden|do not touch|非目标"},
	{topic{part: Acceptance}, "acceptance|success criteria|definition of done|exit criteria|验收标准|完了条件"},
	{topic{part: StopConditions}, "stop condition|stop conditions|stop boundary|when to stop|stop rules"},
	{topic{part: DeadEnds}, "dead end|dead ends|didnt work|did not work|what failed|attempted approaches|failed approaches|" +
		"failed attempts|ruled out|do not retry|incident log"},
	{topic{part: OpenQuestions}, "question|questions|待确认|未解決|질문|fragen"},
	{topic{part: Next}, "next|remaining|todo|todos|to do|pending|action items|follow up|follow ups|followups|resume|resuming|" +
		"start here|pick up|first actions|first steps|open priorities|open items|open work|open tasks|outstanding|whats left|" +
		"left to do|to continue|how to continue|下一|下次|下步|后续|後續|待办|待辦|接下来|次の|次に|次回|残作業|残タスク|今後|" +
		"다음|남은|할 일|nächste|nächster|nächstes|offene punkte|próximos pasos|próximos passos|prochaines étapes"},
	{topic{list: preserveList}, "to preserve|must preserve"},
	{topic{list: dirtyList}, "uncommitted|dirty|untracked|git status|working tree|未提交|未コミット"},
	{topic{list: changedList}, "files changed|changed files|files modified|modified files|files touched|files created|created files|" +
		"files added|files edited|变更文件|修改的文件|変更ファイル|변경 파일|geänderte dateien"},
	{topic{part: Progress}, "not verified|unverified|not yet verified|not done|not started|尚未完成|未完成"},
	{topic{part: Source}, "git state|repository state|repo state|source snapshot|source state|repository verification|branch state"},
	{topic{part: Evidence, planned: true}, "verification commands|validation commands|test commands|commands to run|test plan|" +
		"how to test|how to verify|to verify|verification steps|验证命令|검증 명령"},
	{topic{part: Evidence}, "evidence|verification|verified|verify|validation|validated|proof|tests|testing|test results|" +
		"test status|test counts|checks|commands run|quality gates|验证|驗證|测试|測試|検証|テスト|검증|테스트|verifikation|prüfung"},
	{topic{part: Decisions}, "decision|decisions|决策|決策|決定|결정|entscheidung|entscheidungen"},
	{topic{part: Blockers}, "blocker|blockers|blocked|阻塞|ブロッカー|블로커"},
	{topic{part: RunningWork}, "running work|active processes|background jobs|running processes|running jobs"},
	{topic{part: ExternalEffects}, "external effects|external actions|side effects"},
	{topic{part: Objective}, "objective|objectives|goal|goals|purpose|mission|original intent|original task|original request|" +
		"current task|active task|task description|目标|目標|目的|ゴール|목표|목적|ziel|ziele"},
	{topic{part: Scope}, "scope|constraints|boundary|boundaries|guardrails|hard rules|范围|範圍|约束|範囲|制約|범위|제약|grenzen|umfang"},
	{topic{part: Progress}, "progress|status|current state|summary|completed|complete|done|finished|shipped|accomplished|" +
		"accomplishments|implemented|changes|what changed|we did|i did|where we are|where things stand|completion notes|" +
		"状态|狀態|摘要|完成|进度|進度|变更|進捗|現状|完了|状況|완료|상태|진행|stand|erledigt|fortschritt"},
}}

// fieldNames are the labels and keys of single values.
var fieldNames = lexicon[fieldName]{rows: []row[fieldName]{
	{fieldName{headField, certain}, "head|current head|head commit|current head commit|git head|head sha|head hash|current commit|" +
		"current sha|git commit|git sha|local head|repo head|repository head|当前 head|目前 head|当前提交|当前 commit|交接基準 commit|" +
		"現在の head|現在のコミット|현재 head|현재 커밋|aktueller commit"},
	{fieldName{headField, likely}, "last commit|latest commit|most recent commit|last commit hash|last commit sha|final commit|tip|" +
		"branch tip|最新提交|最新 commit|最后提交|最新コミット|最終コミット|마지막 커밋|최신 커밋|최근 커밋|letzter commit"},
	{fieldName{headField, possible}, "commit|commit hash|commit sha|commit id|sha|revision|rev|提交|コミット|커밋"},
	{fieldName{branchHeadField, certain}, "branch head|branch commit|branch and head|branch and commit|branch sha"},
	{fieldName{branchField, certain}, "branch|git branch|current branch|working branch|active branch|work branch|branch name|" +
		"分支|当前分支|目前分支|工作分支|ブランチ|作業ブランチ|現在のブランチ|브랜치|현재 브랜치|작업 브랜치|zweig|aktueller branch|rama|branche"},
	{fieldName{branchField, likely}, "feature branch|task branch|local branch|dev branch|on branch"},
	{fieldName{baseField, certain}, "base|base commit"},
	{fieldName{contentField, certain}, "content"},
	{fieldName{capturedField, certain}, "captured"},
	{fieldName{worktreeField, certain}, "worktree|worktree path|repository worktree|checkout|working dir|working directory|" +
		"local workspace|workspace|repo root|repo path|repository path"},
	{fieldName{worktreeField, likely}, "repository|repo|project"},
	{fieldName{testedField, certain}, "tested commit|tested at|tested head|tested sha|tested revision|verified at|verified commit|" +
		"validated at|validated commit|validated head|validated source head|input commit"},
	{fieldName{supersedesField, certain}, "supersedes"},
}}

// otherRoles mark a commit that is not the checkout's HEAD.
var otherRoles = newWordSet("base|baseline|based|origin|remote|upstream|start|starting|started|initial|previous|prior|before|" +
	"old|former|original|was|parent|merge|merged|deployed|deploy|production|prod|staging|release|released|tag|tested|validated|" +
	"verified|reviewed|review|pr|expected|target|alembic|migration|migrations|from|since|submodule|fork|ci|基线|起始|合并")

// inertLabels end the field before them on a line, and mean nothing else.
var inertLabels = newWordSet("date|time|updated|last updated|created|author|agent|session|pr|ticket|日期|日付|날짜|datum")

// exampleWords, in the line above a code block, mean that it is not a record of fact.
var exampleWords = newWordSet("example|examples|e g|template|sample|format|expected|fill|like|示例|例")

// entryFields are the labels and keys under an entry.
var entryFields = lexicon[entryField]{rows: []row[entryField]{
	{checkKey, "check|command|cmd|test|name|action|effect|worker|description|命令|コマンド|명령|befehl"},
	{outcomeKey, "outcome|status|state"},
	{resultKey, "result|results|结果|結果|결과|ergebnis"},
	{ranKey, "ran"},
	{commitKey, "commit|input commit|tested commit|revision|sha|at|head"},
	{contentKey, "content"},
	{criteriaKey, "criteria"},
	{logKey, "log"},
	{inKey, "in|cwd"},
	{inputsKey, "inputs"},
	{envKey, "env|environment"},
	{reasonKey, "reason"},
	{jobKey, "job|job id|id|run id|pid|pr"},
	{idempotencyKey, "key|idempotency key"},
	{byKey, "by"},
	{staleKey, "stale"},
	{previouslyKey, "previously"},
}}

// outcomeNames are whole outcomes, as the format and records spell them.
var outcomeNames = lexicon[Outcome]{rows: []row[Outcome]{
	{Passed, "passed|pass"},
	{Failed, "failed|fail"},
	{Blocked, "blocked"},
	{NotRun, "not run|skipped"},
	{Running, "running"},
	{Unknown, "unknown|not recorded"},
}}

// outcomeKeywords are looked for in a result told in words. The empty
// outcome marks what is only hoped for.
var outcomeKeywords = lexicon[Outcome]{rows: []row[Outcome]{
	{"", "should|must|expect|expected|expects|will|would|to run|to pass|until|ensure|make sure|todo|needs|need to|if|预期|应当"},
	{NotRun, "not run|not yet run|not been run|never run|didnt run|not executed|not tested|untested|not rerun|not re run|" +
		"未运行|未执行|未執行|未実行|미실행|nicht ausgeführt"},
	{Blocked, "blocked|could not run|couldnt run|cannot run|unable to run"},
	{Failed, "failed|fails|fail|failing|failure|failures|not pass|not passing|doesnt pass|red|broken|" +
		"失败|失敗|未通过|未通過|不通过|실패|fehlgeschlagen|nicht bestanden"},
	{Passed, "passed|pass|passes|passing|green|clean|ok|succeeded|succeeds|success|successful|successfully|" +
		"通过|通過|成功|合格|パス|통과|성공|bestanden|grün|erfolgreich"},
	{NotRun, "skipped|pending"},
}}

// stateNames are the states of running work and external effects.
var stateNames = lexicon[Outcome]{rows: []row[Outcome]{
	{Pending, "pending|queued|requested"},
	{Running, "running|active|in progress|still running"},
	{Unknown, "unknown|not recorded|unconfirmed"},
	{Done, "done|completed|finished|merged|succeeded|stopped|cancelled|canceled"},
	{Failed, "failed"},
}}

// checkWords mark a command as a check wherever in the note it stands.
var checkWords = newWordSet("test|tests|pytest|unittest|jest|vitest|mocha|rspec|phpunit|ctest|tox|playwright|lint|eslint|ruff|" +
	"mypy|pyright|clippy|vet|tsc|typecheck|check|build|verify|validate|ci")

// The headers of table columns.
const (
	fileColumns   phrases = "file|files|path|paths|file path|filename|文件|檔案|ファイル|파일|datei"
	stateColumns  phrases = "state|status|change|action|状态|状態|상태"
	hashColumns   phrases = "hash|sha256|sha 256|checksum|digest|blob|blob id|content hash"
	checkColumns  phrases = "command|commands|cmd|命令|コマンド|명령|befehl"
	resultColumns phrases = "result|results|outcome|status|state|actual|结果|結果|状态|결과|ergebnis"
	commitColumns phrases = "commit|revision|sha|at|head|tested commit|tested at"
	jobColumns    phrases = "id|job|job id|key|pid"
)

// absentWords say that there is nothing to record.
const absentWords phrases = "null|nil|n a|na|no|nothing|无|無|なし|없음|keine"
