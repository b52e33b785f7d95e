package parser

// This file has the words of results, running work and lists of files.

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
	{"", "should|must|expect|expected|expects|will|would|to run|to pass|to confirm|to verify|until|ensure|make sure|todo|needs|need to|if|" +
		"unless|never claim|do not claim|dont claim|do not assume|maintain|keep|预期|应当"},
	{NotRun, "not run|not yet run|not been run|never run|didnt run|not executed|not tested|untested|not rerun|not re run|" +
		"did not run|wasnt run|unrun|not verified|not yet verified|unverified|not claimed|not attempted|未运行|未执行|未執行|未実行|미실행|nicht ausgeführt"},
	{Blocked, "blocked|could not run|couldnt run|cannot run|unable to run"},
	{Failed, "failed|fails|fail|failing|failure|failures|not pass|not passing|doesnt pass|red|broken|" +
		"not green|not clean|not ok|失败|失敗|未通过|未通過|不通过|실패|fehlgeschlagen|nicht bestanden"},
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
	"mypy|pyright|clippy|vet|tsc|typecheck|check|build|verify|validate|ci|e2e|smoke|analyze|compile|fmt|format|spec")

var (
	// checkNouns mark a sentence about a check that names no command.
	checkNouns = newWordSet("passed|failed|test|tests|suite|suites|spec|specs|build|builds|lint|linter|typecheck|type check|ci|check|checks|e2e|smoke|" +
		"unit|integration|gate|gates|pytest|vitest|jest|tsc|ruff|mypy|eslint|clippy|测试|測試|构建|テスト|ビルド|테스트|빌드")
	observedWords  = newWordSet("passed|failed|succeeded|ran|通过|통과|bestanden")
	conditionWords = newWordSet("once|when|whether|assuming|provided that")
	ranWords       = newWordSet("ran|reran|tried|checked")
	setbackWords   = newWordSet("fail|fails|failed|failing|failure|failures|error|errors|red|broken|breaks|crash|crashes|flaky|fix|except|" +
		"only|skip|changed|not as expected")
	hopedColumns = newWordSet("expected|expect|expectation|purpose|description|what|why|when|预期")

	exceptWords    = newWordSet("except|apart from|aside from|other than|besides|modulo")
	committedWords = newWordSet("committed|pushed|merged")
	cleanClaims    = newWordSet("working tree clean|working tree is clean|worktree is clean|worktree clean|clean working tree|tree clean|" +
		"working directory is clean|working directory clean|clean worktree|no uncommitted changes|nothing uncommitted|工作区干净|工作树干净")
)

const (
	zeroWords     phrases = "0|no|zero|without|无"
	faultWords    phrases = "failed|fail|fails|failing|failure|failures|error|errors|issues|problems|失败|失敗|错误|실패"
	faultKinds    phrases = "new|test|tests|type|lint|longer"
	orderWords    phrases = "run|rerun|use|try|execute|verify|confirm|check|then"
	revisionLinks phrases = "at|on|against|commit|head|revision|sha|for"

	checkPrograms phrases = "pytest|tsc|jest|vitest|make|tox|mypy|pyright|ruff|eslint|rspec|ctest|phpunit|shellcheck|golangci-lint"
	notPrograms   phrases = "exit|import|from|class|def|func|fn|const|let|var|return|if|select|no|not|all|ok"
	runners       phrases = "npm|npx|pnpm|yarn|bun|bunx|deno|node|go|cargo|python|python3|py|uv|poetry|pipenv|hatch|nox|dotnet|mvn|gradle|" +
		"swift|xcodebuild|flutter|dart|mix|bundle|rake|rails|php|composer|cmake|ninja|meson|bazel|just|task|mise|nix|docker|bash|sh|" +
		"pwsh|powershell|cd|turbo|nx|zig|lake|sbt|stack|cabal|playwright|next|vite|terraform|pre-commit"
)

// The headers of table columns.
const (
	fileColumns   phrases = "file|files|path|paths|file path|filename|文件|檔案|ファイル|파일|datei"
	stateColumns  phrases = "state|status|change|action|状态|状態|상태"
	hashColumns   phrases = "hash|sha256|sha 256|checksum|digest|blob|blob id|content hash"
	checkColumns  phrases = "command|commands|cmd|命令|コマンド|명령|befehl"
	resultColumns phrases = "result|results|outcome|status|state|actual|结果|結果|状态|결과|ergebnis"
	exitColumns   phrases = "exit|exit code|exit status|rc"
	commitColumns phrases = "commit|revision|sha|at|head|tested commit|tested at"
	jobColumns    phrases = "id|job|job id|key|pid"
)

// The words of paths.
const (
	fileExtensions phrases = "go|mod|sum|rs|py|pyi|ipynb|js|jsx|mjs|cjs|ts|tsx|mts|vue|svelte|astro|java|kt|kts|scala|swift|m|mm|c|h|cc|cpp|hpp|" +
		"cs|csproj|sln|fs|rb|php|ex|exs|erl|hs|ml|lua|dart|zig|jl|r|gd|sh|bash|ps1|bat|cmd|sql|proto|graphql|prisma|tf|html|css|scss|" +
		"md|mdx|rst|txt|tex|json|jsonl|yaml|yml|toml|ini|cfg|conf|xml|csv|tsv|lock|gradle|plist|png|jpg|svg|pdf|log|example"
	bareFileNames phrases = "Makefile|Dockerfile|Justfile|justfile|Gemfile|Rakefile|LICENSE"
	notFiles      phrases = "node.js|next.js|vue.js|three.js|react.js|chart.js|express.js|d3.js|console.log"

	// What a build makes. Its digest identifies a release, and pins no source.
	outputDirs       phrases = "dist|build|out|output|outputs|target|release|releases|artifacts|publish|tmp"
	outputExtensions phrases = "zip|gz|tgz|xz|zst|7z|tar|apk|aab|ipa|exe|msi|dmg|pkg|deb|rpm|appimage|whl|jar|war|vsix|iso|img|dll|so|elf|uf2"
)
