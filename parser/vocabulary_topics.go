package parser

// The vocabulary files hold the spellings that we know, in the form that
// titleWords gives: lower case, no punctuation, no remarks in parentheses.
// This one has the titles of sections.

// topicNames are whole titles. They serve for headings, tags, labels and keys.
var topicNames = lexicon[topic]{rows: []row[topic]{
	{topic{part: Objective}, "objective|objectives|goal|goals|task|tasks|purpose|mission|aim|why|feature|intent|problem|ask|request|" +
		"current task|current tasks|current goal|current objective|current focus|current work|focus|session focus|working on|job|assignment|" +
		"active task|active objective|active scope|active work|problem statement|why this exists|what this is|" +
		"original task|original intent|original request|original goal|user request|session goal|primary goal|main goal|" +
		"目标|目標|目的|任务|任務|当前任务|目前任務|需求|ゴール|タスク|依頼内容|목표|목적|작업|현재 작업|ziel|ziele|aufgabe|auftrag|zweck|" +
		"motivation|charter|north star|desired outcome|target outcome|research question|aufgabenstellung|worum es geht|scopo|작업명|任务名称|タスク名|" +
		"current priority|what this task is|what this is about|brief|mandate|用户需求|原始请求|原始需求|需求背景|任务背景|依頼|요청|" +
		"objetivo|objetivos|objectif|objectifs|obiettivo|tarea|tarefa|foco|pedido|compito|tâche|doel|cel|zadanie|amaç|hedef|tujuan|цель|цели|задача|mục tiêu|nhiệm vụ"},
	{topic{part: Acceptance}, "acceptance|acceptance criteria|success criteria|definition of done|done when|exit criteria|" +
		"验收标准|驗收標準|完了条件|受け入れ条件|완료 조건|akzeptanzkriterien"},
	{topic{part: Scope}, "scope|in scope|out of scope|non goal|non goals|nongoals|constraints|boundaries|guardrails|" +
		"hard rules|forbidden|do not touch|do not|allowed changes|authorization|permissions|safety|" +
		"范围|範圍|影响范围|約束|约束|範囲|スコープ|制約|범위|제약|umfang|grenzen"},
	{topic{part: Source}, "source|source state|source snapshot|snapshot|git|git state|git info|git context|repository state|" +
		"repo state|workspace state|checkout state|metadata|session metadata|仓库状态|git 状态|git 狀態|リポジトリ状態|저장소 상태"},
	{topic{part: Progress}, "progress|status|state|current state|current status|summary|tl dr|tldr|completed|done|in progress|" +
		"partial|completed work|work completed|what was done|where we are|confirmed|unverified|not yet verified|" +
		"changed not yet verified|进度|進度|状态|狀態|当前状态|已完成|進捗|現状|状況|完了|진행 상황|현재 상태|완료|stand|fortschritt|erledigt"},
	{topic{part: Progress, list: changedList}, "committed|committed files|committed changes|pushed"},
	{topic{part: Evidence}, "evidence|verification|verified|validation|validated|tests|testing|test results|test status|tests run|" +
		"checks|gates|proof|commands run|验证|驗證|测试|測試|検証|テスト|動作確認|검증|테스트|überprüfung|prüfung|nachweise"},
	{topic{part: Next}, "next|next step|next steps|next action|next actions|next task|next tasks|next up|up next|whats next|" +
		"next session|immediate next step|immediate next steps|remaining|remaining work|work remaining|todo|to do|todos|" +
		"pending|action items|follow up|follow ups|resume|resume from|resume here|resume with|start here|open|continue|" +
		"do this first|continuation|priorities|backlog|tomorrow|on deck|coming up|what now|from here|over to you|deferred|下一步|待办|待辦|后续|次|次のステップ|次にやること|次の作業|다음|다음 작업|다음 단계|남은 작업|" +
		"nächste schritte|nächster schritt|offen|weiter mit"},
	{topic{part: Preconditions}, "preconditions|precondition|resume preconditions|prerequisites|before you start|before resuming"},
	{topic{part: Decisions}, "decision|decisions|decisions made|key decisions|决策|決定事項|결정 사항|entscheidungen"},
	{topic{part: DeadEnds}, "dead end|dead ends|attempted approaches|failed approaches|tried|ruled out|sackgassen"},
	{topic{part: OpenQuestions}, "open question|open questions|questions|unknowns|offene fragen"},
	{topic{part: Blockers}, "blocker|blockers|blocked|blocked by|blocked on|阻塞|ブロッカー"},
	{topic{part: RunningWork}, "running work|running jobs|active processes|background jobs|active workers|active writer"},
	{topic{part: ExternalEffects}, "external effects|external effect|external actions|side effects"},
	{topic{part: StopConditions}, "stop conditions|stop condition|stop if|stop when|stop boundary"},
	{topic{part: Attempts}, "attempts|attempt|attempt budget|retry budget"},
	{topic{list: preserveList}, "untracked files to preserve|files to preserve|untracked to preserve"},
	{topic{list: dirtyList}, "dirty|dirty files|dirty paths|dirty state|uncommitted|uncommitted changes|uncommitted files|" +
		"untracked|untracked files|untracked paths|untracked entries|working tree|working tree status|working tree state|" +
		"worktree status|worktree state|git status|工作区|工作區|工作树|未提交|作業ツリー|작업 트리"},
	{topic{list: changedList}, "changed files|files changed|modified files|files modified|files touched|touched files|" +
		"files created|created files|new files|changed paths|working set|变更文件|修改文件|変更ファイル|변경 파일|geänderte dateien"},
	{topic{list: readingList}, "files|key files|critical files|relevant files|important files"},
}}

// topicKeywords are looked for inside a heading that is no whole title.
var topicKeywords = lexicon[topic]{rows: []row[topic]{
	{topic{}, "objective c|general purpose|previous next|files to change|files to create|files to modify|next js|next auth|dirty flag|dirty check|dirty checking"},
	{topic{list: readingList}, "read next|required reading|to read|read on resume|to inspect|critical files|key files|" +
		"critical references|relevant files|important files"},
	{topic{part: Progress}, "left off|left things"},
	{topic{part: Objective}, "trying to do|asked to do"},
	{topic{part: Scope}, "should not do|must not do"},
	{topic{part: Next}, "next step|next steps|next action|next actions|next session|next agent|remaining acceptance"},
	{topic{part: Evidence}, "commands to run|tests to run|checks to run"},
	{topic{aside: true}, "example|examples|template|previous handoff|prior handoff|previous handoffs|earlier handoffs|older handoffs|" +
		"previous session|previous sessions|prior session|prior sessions|earlier sessions|older sessions|older entries|" +
		"previous state|previous status|previous checkpoint|historical|session history|superseded|archive|archived|" +
		"earlier checkpoint|earlier state|earlier session|older checkpoint|external repositories|external repos|reference implementation|" +
		"其他仓库|相关仓库|外部リポジトリ|関連リポジトリ|연관 저장소|관련 저장소|" +
		"other repositories|other repos|related repos|related repositories|rollback|示例|模板|历史记录"},
	{topic{commits: true}, "commits|commit history|commit log|git log|git history|提交记录|コミット履歴"},
	{topic{part: Scope}, "non goal|non goals|out of scope|forbidden|do not touch|not to do|非目标|不要做"},
	{topic{part: Acceptance}, "acceptance|success criteria|definition of done|exit criteria|验收标准|完了条件"},
	{topic{part: StopConditions}, "stop condition|stop conditions|stop boundary|when to stop|stop rules"},
	{topic{part: DeadEnds}, "dead end|dead ends|didnt work|did not work|what failed|attempted approaches|failed approaches|" +
		"failed attempts|ruled out|do not retry|incident log"},
	{topic{part: OpenQuestions}, "question|questions|待确认|未解決|질문|fragen"},
	{topic{part: Next}, "next|remaining|remains|todo|todos|to do|pending|action items|action plan|follow up|follow ups|followup|" +
		"followups|resume|resuming|resumption|start here|start with|where to start|where to begin|pick up|picking up|pickup|first action|first actions|first step|" +
		"first steps|first task|do first|do this first|priorities|open items|open work|open tasks|open threads|open loops|open problems|" +
		"still open|outstanding|left|unfinished|continue|continuing|continuation|upcoming|future work|immediate actions|" +
		"immediate action|loose threads|loose ends|open lanes|still needed|do these first|first move|first moves|first thing|first things|first commands|queue|" +
		"recommended actions|recommended action|suggested actions|needs doing|to be done|needs to happen|backlog|to dos|immediate priority|top priority|queued|" +
		"when you come back|when you return|for tomorrow|planned work|further work|residual work|way forward|path forward|going forward|go from here|" +
		"to finish|punch list|you should do|you must do|you need to do|your first|recommended order|suggested order|plan of attack|things to try|" +
		"still to|yet to|still missing|still owed|needs finishing|to implement|carry over|carryover|carried forward|leftovers|do now|incomplete tasks|" +
		"incomplete work|required work|completion work|work required|actions needed|action required|action needed|before merging|resumes|implementation tasks|" +
		"还差|还需|还要|建议顺序|推进顺序|要做的|待续|やり残し|積み残し|ネクスト|要対応|우선 처리|por hacer|lo que queda|qué queda|a fazer|restarbeiten|weitergeht|" +
		"reprendre|suite des|cosa manca|rimanenti|ripartire|не доделано|с чего начать|оставшиеся|что делать|cần làm|chưa hoàn thành|yapılacaklar|kalan|kalanlar|bekleyen|masih terbuka|väntande|restpunkte|rest punkte|接续|" +
		"do zrobienia|zostało|dalsze|sisa|belum selesai|tindak lanjut|suivant|suivante|suivantes|" +
		"下一|下次|下步|下个|下個|后续|後續|待办|待辦|待做|待完成|接下来|接下來|剩余|剩餘|接手|继续|次の|次に|次回|次セッション|残作業|残タスク|残課題|" +
		"还没做|待处理|待解决|待推进|待跟进|待實作|未着手|これから|残り|残ったこと|続き|执行步骤|執行步驟|할 것|미해결|continuar|restante|restantes|해야 할|앞으로|향후|잔여|naechste|naechster|naechsten|weitermachen|noch offen|ausstehend|" +
		"遗留|遺留|欠账|优先级|优先事项|優先事項|最優先|残件|続行|재개|미완료|zu tun|" +
		"今後|再開|やること|다음|남은|할 일|할일|이어서|후속|nächste|nächster|nächstes|nächsten|offene punkte|offene aufgaben|" +
		"próximo|próximos|próxima|próximas|siguiente|siguientes|pendiente|pendientes|pendências|pendente|pendentes|" +
		"prochaine|prochaines|à faire|prossimi|prossimo|pendência|falta|retomar|reprise|reste|in sospeso|prioridad|prioridades|prioridade|priorità|cosa resta|da fare|aperto|aperti|volgende|" +
		"następne|następny|dalszych|sıradaki|sonraki|следующий|следующие|следующая|следующего|дальше|осталось|tiếp theo|còn lại|tồn đọng|phải làm|selanjutnya|" +
		"следующему|следующей|следующая сессия|следующих|следующее|дальнейшие|далее|продолжить|продолжение|продолжения|незавершённое|незавершенное|открытые задачи|" +
		"наступний|наступна|наступної|далі|залишилось|залишилося|tiếp tục|làm tiếp|kế tiếp|phiên sau|phiên mới|chưa làm|chưa xong|" +
		"berikutnya|lanjutan|rekomendasi kerja|devam|açık işler|offene tasks|offene todos|offene arbeiten|verbleibende|fortsetzung|" +
		"seguinte|seguintes|continuação|retomada|em aberto|continuación|tareas abiertas|que sigue|qué sigue|cómo sigue|puntos abiertos|temas abiertos|finish steps|剩什么|剩下|prochain|prochains|restant|restants|prossima|prossime|riprendere|" +
		"następna|następnej|kolejne|dalej|zbývá|nog te doen|openstaand|openstaande|kvar|återstår|următorii|următorul|επόμενα|ถัดไป|التالية|التالي|הבאים|בהמשך|بعدی|अगले|" +
		"sledeći|sljedeći|další|nästa|næste|neste|seuraavat|következő|наступні"},
	{topic{list: preserveList}, "files to preserve|untracked to preserve"},
	{topic{list: dirtyList}, "uncommitted|dirty files|dirty state|dirty paths|untracked|git status|working tree|未提交|未コミット|미커밋"},
	{topic{list: changedList}, "files changed|changed files|files modified|modified files|files touched|files created|created files|" +
		"files added|files edited|变更文件|修改的文件|変更ファイル|변경 파일|geänderte dateien"},
	{topic{part: Progress, also: Next}, "not done|not yet done|not finished|not started|not yet started|not yet implemented|not implemented yet|not yet built|尚未完成|未完成|未完了"},
	{topic{part: Progress}, "not verified|unverified|not yet verified"},
	{topic{part: Source}, "git state|repository state|repo state|source snapshot|source state|repository verification|branch state"},
	{topic{part: Progress, also: Evidence}, "verified state|verified current state|state verified|verified status|已驗證狀態|已验证状态"},
	{topic{part: Evidence}, "evidence|verification|verified|verify|validation|validated|proof|tests|testing|test results|" +
		"test status|test counts|test commands|test plan|how to test|checks|commands run|gates|gate status|build status|" +
		"验证|驗證|测试|測試|検証|テスト|検証結果|검증|테스트|überprüfung|prüfung|verificación|validación|validação|pruebas|testes|проверка"},
	{topic{part: Decisions}, "decision|decisions|决策|決策|決定|결정|entscheidung|entscheidungen"},
	{topic{part: Blockers}, "blocker|blockers|blocked|阻塞|ブロッカー|블로커"},
	{topic{part: RunningWork}, "running work|active processes|background jobs|running processes|running jobs"},
	{topic{part: ExternalEffects}, "external effects|external actions"},
	{topic{part: Objective}, "objective|objectives|goal|goals|purpose|mission|intent|original task|original request|original ask|" +
		"user request|user asked|was asked|was requested|current task|active task|live task|task at hand|current focus|task description|task summary|task overview|" +
		"task statement|problem statement|working on|trying to|we were doing|we are doing|were doing|are building|were building|" +
		"users request|owner request|owners request|owner ask|user ask|本轮任务|asked for|problem to solve|focus of this|what we want|what this work is for|" +
		"原始需求|要解决的问题|狙い|요청 사항|과제|" +
		"目标|目標|目的|当前任务|任务概述|任务背景|用户需求|原始请求|在做什么|活跃任务|任务说明|任务描述|本次任务|ゴール|タスク概要|現在のタスク|今回のタスク|依頼内容|やりたいこと|현재 작업|작업 개요|목표|목적|ziel|ziele|aktuelle aufgabe|" +
		"objetivo|objetivos|objectif|objectifs|obiettivo|obiettivi|tarea actual|tarefa atual|doel|цель|текущая задача|mục tiêu"},
	{topic{part: Scope}, "scope|constraints|boundary|boundaries|guardrails|hard rules|invariants|范围|範圍|约束|範囲|制約|범위|제약|grenzen|umfang"},
	{topic{part: Progress}, "progress|status|state|summary|completed|complete|done|finished|shipped|landed|accomplished|" +
		"accomplishments|implemented|changes|what changed|what happened|what works|did|where we are|things stand|it stands|" +
		"completion notes|状态|狀態|现状|摘要|完成|进度|進度|变更|進捗|現状|完了|状況|状態|やったこと|완료|상태|진행|stand|erledigt|fortschritt|" +
		"estado|resumen|resumo|état|статус|состояние"},
}}

// labelKeywords are looked for inside a label that has a value. They are
// fewer than for headings, because any sentence may have a colon in it.
var labelKeywords = lexicon[Part]{rows: []row[Part]{
	{"", "next js|non goal|non goals|非目标"},
	{Next, "next|resume point|resume command|suivant|immediate action|first action|first step|remaining work|下一步|下一阶段|下次|待办|次の|次に|次回|다음|" +
		"nächster|nächste|naechste|naechster|próximo|próximos|próxima|siguiente|prochaine|prossimo|prossimi|следующий|следующие|следующая|наступний|tiếp theo|sonraki|sıradaki|berikutnya|selanjutnya|następny"},
	{Objective, "goal|goals|objective|objectives|purpose|mission|owner ask|owner request|user ask|current task|task title|目标|目標|目的|목표|목적|ziel|objetivo|objectif|obiettivo|цель|mục tiêu"},
}}

var (
	handoffWords = newWordSet("handoff|handover|hand off|checkpoint|交接|引き継ぎ|引継|인수인계|übergabe")
	plannedWords = newWordSet("commands|command|to run|plan|how to|to verify|to test|steps|checklist|required|needed|suggested|recommended|" +
		"expected|instructions|strategy|guide|pending|remaining|命令|명령|手順")
	doneWords  = newWordSet("commands run|commands executed|performed|results")
	dirtyWords = newWordSet("uncommitted|not committed|not yet committed|unstaged|untracked|dirty|未提交|未コミット|미커밋")

	// statusWords mark a heading under which the checkout is often described.
	statusWords = newWordSet("state|status|current|snapshot|context|where|tl dr|tldr|summary|overview|info|identity|environment|" +
		"start here|resume|checkpoint|handoff|状态|狀態|现状|快照|現状|状況|状態|상태|stand|estado|" +
		"now|headline|orientation|read this first|stopping point|session end|end of session|wrap up|working copy|working tree|workspace|" +
		"到哪|工作区|進捗|中断|申し送り|어디|중단|wo wir|où|dónde|onde|dove|где|situação|situación|situazione|" +
		"git|repo|repository|situation|quick|glance|仓库|概况|概览|速览|当前|現在|概要|현재|현황|요약|état|stato|stan|состояние|статус|trạng thái|durum")
	sittingWords   = newWordSet("session|update|handoff|checkpoint|entry")
	formerWords    = newWordSet("previous|predecessor|prior|earlier|former")
	successorWords = newWordSet("next session|next agent|next step|next steps|下一步|下次|次回|다음 세션|nächste sitzung|próxima sesión|próxima sessão")
	outdatedWords  = newWordSet("historical|superseded|archived|obsolete|outdated")
	goalWords      = newWordSet("goal|objective|目标|目標|목표|ziel|objetivo|objectif|obiettivo|цель")
	laterWords     = newWordSet("later|latest|evening|afternoon|addendum")
)

const (
	articles      phrases = "the|your|our|my"
	statusTitles  phrases = "status|state|current status"
	gitNouns      phrases = "git|branch|head|commit|repo|repository|worktree|tree|checkout|分支|仓库|ブランチ|브랜치"
	gitTitleWords phrases = "state|status|snapshot|info|information|context|identity|facts|details|summary|working|workspace|github|" +
		"last|latest|current|final|ending|end|newest|recent|当前|目前|最新|現在の|현재|estado|do|de|del|état|stand|and|at|handoff|pr|base|tag|exact|状态|快照|信息|狀態|状態|상태"
)
