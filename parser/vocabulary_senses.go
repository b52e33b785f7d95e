package parser

// This file has the words in which authors speak of the checkout, by what they
// mean. One shape of sentence then serves every language.

// A sense is what a term means. It is one byte, so that a run of terms is a
// string that a pattern can match.
type sense byte

const (
	// What is named.
	commitID   sense = 'S'
	branchName sense = 'N' // "main", "fix/upload"
	ownName    sense = '&' // the branch that the note is known to be on
	quotedName sense = 'Q' // one word of code, which may name anything
	bareName   sense = 'U' // "retry-upload", "docs/api"
	remoteName sense = 'R' // "origin/main", "the remote"
	number     sense = 'D'
	otherWord  sense = 'W'
	focus      sense = 'F' // the term that is being judged

	// Nouns.
	headWord    sense = 'H' // "HEAD" in capitals, which can mean nothing else
	tipWord     sense = 'h'
	commitWord  sense = 'c'
	commitsWord sense = 'L'
	branchWord  sense = 'b'
	repoWord    sense = 'G'
	stateWord   sense = 'g'
	workWord    sense = 'w'
	allWord     sense = 'a'

	// Times.
	nowWord      sense = 'n' // the moment of the note
	noteWord     sense = '#'
	latestWord   sense = 'l'
	datedWord    sense = 'd'
	asOfWord     sense = 'f'
	beforeWord   sense = 'B'
	afterWord    sense = 'A'
	startWord    sense = 'e'
	formerWord   sense = 'q'
	expectedWord sense = 'x'
	unrealWord   sense = 'u' // a condition or an order
	notWord      sense = '!'

	// States.
	cleanWord  sense = 'k'
	dirtyWord  sense = 'y'
	pushedWord sense = 'p'
	levelWord  sense = 'v'
	apartWord  sense = 'z'
	atopWord   sense = 'T'
	switchWord sense = 's'
	inUseWord  sense = '~' // "checked out"

	// Roles other than the checkout's.
	roleWord   sense = 'r'
	mergedWord sense = 'm'
	copyWord   sense = 'C'
	spareWord  sense = 'P'
	testedWord sense = 't'

	// Grammar.
	linkWord   sense = 'i'
	toWord     sense = 'V'
	pastWord   sense = 'I'
	onWord     sense = 'o'
	inWord     sense = '>'
	andWord    sense = 'j'
	bothWord   sense = 'J'
	itsWord    sense = '<'
	localWord  sense = '@' // a filler, unless it is paired with the remote
	fillerWord sense = '_' // left out of a gloss
	colonMark  sense = 'K'
	equalMark  sense = 'E'
	commaMark  sense = 'M'
	stopMark   sense = 'Z'
	barMark    sense = ';' // between the items of a line, or the halves of a sentence
	dashMark   sense = '%'
	arrowMark  sense = 'Y'
	openMark   sense = 'O'
	closeMark  sense = 'X'
)

// senseNames are the words of a pattern. Those in capitals are for names and
// literals. "at" is any word that links, and "is" takes in ":" and "=" too.
var senseNames = map[string][]sense{
	"ID": {commitID}, "OURS": {ownName}, "QUOTED": {quotedName}, "BARE": {bareName}, "NUMBER": {number}, "IT": {focus},
	"HEAD": {headWord}, "commit": {commitWord}, "OTHER": {otherWord}, "equal": {equalMark}, "bar": {barMark}, "period": {stopMark}, "its": {itsWord}, "inuse": {inUseWord}, "commits": {commitsWord}, "branch": {branchWord}, "tip": {tipWord}, "work": {workWord}, "all": {allWord},
	"now": {nowWord}, "note": {noteWord}, "latest": {latestWord}, "dated": {datedWord}, "asof": {asOfWord}, "after": {afterWord}, "expected": {expectedWord},
	"unreal": {unrealWord}, "clean": {cleanWord}, "dirty": {dirtyWord}, "pushed": {pushedWord}, "apart": {apartWord}, "atop": {atopWord},
	"switch": {switchWord}, "merged": {mergedWord}, "spare": {spareWord}, "tested": {testedWord}, "at": {linkWord}, "was": {pastWord},
	"parent": {roleWord}, "not": {notWord}, "on": {onWord, inWord}, "upon": {onWord}, "to": {toWord}, "and": {andWord}, "both": {bothWord}, "local": {localWord}, "colon": {colonMark}, "comma": {commaMark}, "dash": {dashMark},
	"arrow": {arrowMark}, "open": {openMark}, "close": {closeMark},

	"NAME":     {branchName, ownName},
	"state":    {stateWord, inUseWord},
	"checkout": {repoWord, stateWord, inUseWord},
	"head":     {headWord, tipWord},
	"name":     {branchName, ownName, quotedName},
	"remote":   {remoteName},
	"copy":     {remoteName, copyWord},
	"level":    {levelWord, equalMark},
	"earlier":  {startWord, formerWord, beforeWord},
	"start":    {startWord, beforeWord},
	"role":     {roleWord, mergedWord, copyWord, remoteName},
	"is":       {linkWord, colonMark, equalMark},
	"word":     {otherWord, quotedName, bareName, number, workWord, allWord, noteWord},
	"divider":  {stopMark, barMark},
	"stop":     {stopMark, barMark, dashMark},
	"break":    {stopMark, barMark, dashMark, arrowMark, commaMark, openMark, closeMark, colonMark, andWord},
}

const (
	headNouns   phrases = "head|tip|先端|尖端|ponta|punta|tête|вершина"
	commitNouns phrases = "commit|sha|hash|revision|rev|ref|提交|提交号|コミット|커밋|коммит|коммита|коммите|коміт|commitu|commiti|ревизия"
	branchNouns phrases = "branch|分支|分支名|ブランチ|ブランチ名|브랜치|브랜치명|zweig|arbeitsbranch|rama|branche|ramo|ветка|ветки|ветке|ветку|гілка|гілці|nhánh|gałąź|gałęzi|dal|dalı|větev|gren|cabang|الفرع"
)

// fieldNouns are in every label for HEAD or the branch.
var fieldNouns = newWordSet(headNouns + "|" + commitNouns + "|" + branchNouns)

// glossary gives the senses of words. What it lacks is an otherWord.
var glossary = lexicon[sense]{rows: []row[sense]{
	{tipWord, headNouns},
	{commitWord, commitNouns + "|checkpoint commit"},
	{otherWord, "content hash|capture hash|file hash|tree hash|source hash|config hash|schema hash|bundle hash|image hash|asset hash"},
	{commitsWord, "commits"},
	{branchWord, branchNouns},
	{repoWord, "repo|repository|worktree|workspace|codebase|working copy|working directory|仓库|倉庫|リポジトリ|저장소|repositorio|repositório|dépôt|репозиторий"},
	{inUseWord, "checked out|检出|簽出|チェックアウト中|ausgecheckt"},
	{stateWord, "git|checkout|tree is|working tree|work tree|source tree|state|status|snapshot|position|工作区|工作區|工作树|状态|狀態|现状|現況|作業ツリー|状態|現状|" +
		"체크아웃|워킹트리|상태|stand|arbeitsstand|zustand|arbeitsbaum|estado|árbol|árvore|état|stato|stan|состояние"},
	{workWord, "work|working|implemented|complete|done|built|finished|continue|continues|continuing|happens|happened|ready|slice|code|source|implementation|development|feature|task|change|changes|functional|product|application|app|content|" +
		"工作|代码|代碼|开发|開發|实现|功能|改动|作業|作業中|작업 중|trabaja|gearbeitet|работа|変更|변경|実装|開発|対象|작업|개발|구현|코드|trabajo|trabalho|travail|lavoro|sviluppo|desarrollo|implementación|implementação|código|codice|" +
		"рабочая|рабочей|кода|robocza|làm việc|çalışma"},
	{number, "one|two|three|four|five|six|seven|eight|nine|ten|several"},
	{allWord, "all|everything|we|us|i|you|全部|所有|我们|我們|你|すべて|全て|모두|전부|alles|wir|todo|tudo|tout|nous|tutto|siamo|всё|все|мы|estamos|estoy|estou"},

	{nowWord, "now|current|currently|present|active|today|todays|right now|체크포인트|handoff|handover|hand off|checkpoint|writing|written|" +
		"write|wrote|capture|captured|pause|paused|close|closing|closeout|wrap|wrap up|end|ending|ended|ends|stop|stopped|stopping|left off|signing off|" +
		"此刻|中断|いま|手元|지금|중단|ahora|agora|maintenant|adesso|остановились|" +
		"当前|當前|目前|现在|現在|现行|交接|本文|撰写|结束|結束|收尾|收工|截至|现|現|引き継ぎ|引継ぎ|引継|終了|作成|執筆|記録|生成|현재|인계|인수인계|핸드오프|작성|종료|마감|" +
		"aktuell|aktueller|aktuelle|aktuellen|aktiver|jetzt|übergabe|ende|sessionende|actual|actualmente|activa|cierre|cerrar|atual|ativa|fechamento|" +
		"encerramento|fim|actuel|actuelle|courant|courante|fin|passation|attuale|attiva|corrente|fine|chiusura|текущий|текущая|текущей|текущее|сейчас|" +
		"передачи|конец|поточний|поточна|hiện tại|bàn giao|kết thúc|aktualny|aktualna|bieżąca|güncel|aktif|mevcut|huidige|saat ini"},
	{noteWord, "note|report|summary|document|documentation|doc|docs|file"},
	{latestWord, "last|latest|final|newest|recent|top|最新|最后|最后一个|가장 최근|neueste|mais recente|más reciente|plus récent|più recente|最後|最近|最終|最终|直近|마지막|최신|최근|최종|letzter|letzte|letzten|neuester|" +
		"último|última|dernier|последний|останній|ostatni|laatste|son|cuối|mới nhất|gần nhất|terakhir|senaste|poslední"},
	{datedWord, "updated|generated|date|更新|갱신|aktualisiert|actualizado|atualizado|aggiornato|mis à jour|обновлено"},
	{asOfWord, "as of|as at|written against|generated from|describes|resume from|resume at|pick up at|pick up from|continue from|reflects|corresponds to|对应|對應"},
	{beforeWord, "before|prior to|pre|excluding|之前|前|直前|전|이전|직전|vor|antes|avant|prima|до|перед|trước|przed"},
	{afterWord, "after|post|之后|后|後|후|nach|tras|después|após|après|dopo|после"},
	{startWord, "start|starts|starting|started|began|begin|beginning|initial|initially|base|baseline|inherited|entry|incoming|at resume|on resume|takeover|al abrir|" +
		"接手|动手|恢复|开始|開始|起始|起点|起點|初始|基线|基線|基准|基準|着手|ベース|分岐|시작|베이스|beginn|basis|ausgangsstand|inicio|início|inicial|partida|" +
		"début|départ|inizio|iniziale|partenza|начало|начале|начала|старте|исходный|база|базовый|базовая|đầu|gốc|początek|początku|başlangıç"},
	{formerWord, "previous|previously|predecessor|prior|earlier|old|former|original|originally|based|rebased|onto|into|against|from|off|since|branched|creato da|" +
		"历史|歷史|基于|基於|上次|上一|上一个|从|從|旧|原|前回|기반|anterior|desde"},
	{expectedWord, "should be|should show|should read|should point|should still be|should equal|expected|expect|verify|confirm|ensure|make sure|check that|应为|应该是|應為|のはず|sollte|debe ser|deve ser"},
	{unrealWord, "if|until|unless|once|whether|should|must|will|would|may|might|could|" +
		"reset|revert|create|delete|deleted|remove|rebase|cherry pick|bisect|compare|diff|restore|or newer|or later|or a descendant|" +
		"如果|若|新建|创建|删除|削除|삭제|falls|wenn|если"},
	{notWord, "not|nothing|none|never|dont|isnt|doesnt|cannot|no longer|no work|不要|nicht"},

	{cleanWord, "clean|tree clean|tree is clean|clean tree|纯净|깨끗함|干净|乾淨|クリーン|깨끗|sauber|limpio|limpo|limpa|propre|pulito|чистое|чисто|sạch"},
	{dirtyWord, "uncommitted|unstaged|dirty|not committed|not yet committed|未提交|未コミット|미커밋"},
	{pushedWord, "pushed|committed|unpushed|not pushed|not yet pushed|已推送|已提交|推送|プッシュ済み|コミット済み|commiteado|gepusht|committet|pusheado|pushato|poussé|запушено"},
	{levelWord, "in sync|synced to|equal to|identical to|synced|synchronized|synchronised|up to date|even with|level with|aligned|identical|equal|equals|same as|matches|matched|match|matching|" +
		"hasnt moved from|has not moved from|unchanged from|unchanged since|同步|一致|对齐|同期|동기화|동기|identisch|synchron|sincronizado|sincronizada|sincronizadas|sincronizados|level|synchronisé|allineato"},
	{apartWord, "ahead|behind|diverged|领先|領先|落后"},
	{atopWord, "on top of|atop"},

	{mergedWord, "merge|merged|merging|landed|abandoned|obsolete|merges|squash|squashed|合并|合併|マージ|머지|병합|gemergt|mergeado|mergeada"},
	{remoteName, "origin|remote|upstream|its remote|its upstream|github|远端|远程|遠端|上游|リモート|원격|remoto|remota|distant"},
	{copyWord, "pr|production|prod|deployed|deploy|deployment|public|published|submodule|candidate|artifact|server|vps|mirror|" +
		"服务器|线上|生产|部署|本番|デプロイ|운영|배포|producción|produção|produktion|produzione|прод|продакшн"},
	{roleWord, "parent|shipped|last working|depend|depends|dependency|vendored|blocked|stacked|follow up|leftover|partial|parked|on hold|父|live|staging|release|released|tag|tagged|reviewed|review|target|alembic|migration|migrations|schema|fork|ci|rollback|good|" +
		"pin|pinned|reference|historical|stash|frozen|冻结|参考|参照|标签|回滚|目标|タグ|태그"},
	{spareWord, "default|fallback|completed|protected|backup|safety|next|new|future|stale|other|another|separate|tracking|integration|destination|" +
		"planning|suggested|proposed|recommended|build|默认|預設|备份|主|新|デフォルト|統合|기본|기준|통합|백업|principal|principale|главная|основная"},
	{testedWord, "tested|benchmarked|fails|failed|reproduced|validated|verified|passed|passes|pass|passing|green|tests ok|succeeded|succeeds|ran|通过|통과|验证|驗證|测试|検証|검증|geprüft|verificado|validado|vérifié|проверенный"},

	{linkWord, "is|are|am|at|reads|sits|stands|remains|remain|stays|points to|point to|moved to|has moved to|advanced to|points|point|resolve to|prints|lives|through|with|sommes|pointe sur|apunta a|aponta para|указывает на|quedó|queda|com|为|為|是|在|位于|位於|指向|停在|停留在|は|が|는|은|이|가|" +
		"ist|steht|bei|mit|es|está|é|est|à|è|на момент|là"},
	{toWord, "to|到|推进到|推进至"},
	{pastWord, "was|were|war|era|était|был|была"},
	{inWord, "in|dans"},
	{onWord, "on|auf|im|en|em|na|no|sur|su|sul|в|на|trên|上|で|에서"},
	{andWord, "and|but|while|so|与|與|和|及|以及|并|並|と|및|und|y|e|et|и"},
	{bothWord, "both|均|都|ともに|beide|ambos"},
	{itsWord, "its|their|whose|cujo|cuyo|dessen"},
	{localWord, "local|locally|本地|ローカル|로컬|lokal|lokaler|locale|локальный|локальная"},
	{fillerWord, "the|a|an|this|that|these|our|my|which|of|for|during|when|time|moment|point in time|session|sessions|day|most|exact|exactly|real|full|short|" +
		"has been|have been|detached|known|observed|detected|detectada|detectado|recorded|seen|canonical|project|still|unchanged|already|also|just|only|fully|therefore|directly|name|below|above|here|id|" +
		"的|时|時|时点|時点|本次|本轮|本輪|会话|一次|仍|已|项目|の|セッション|本|시점|세션|본|이번|의|der|die|das|dem|des|beim|zum|sitzung|" +
		"el|la|al|au|de|del|sesión|o|ao|do|da|sessão|dia|le|du|il|di|della|sessione|сессии|момент"},
}}
