package secret

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// noise returns n made-up characters, so that no line here looks like a credential.
func noise(n int) string { return strings.Repeat("q7Zr2Lm9", n/8+1)[:n] }

func hex(n int) string { return strings.Repeat("3f9c2a71", n/8+1)[:n] }

func armour(edge string) string { return "-----" + edge + " RSA PRIVATE" + " KEY-----" }

// planted holds text with § where the secret stands.
var planted = []struct{ text, secret, kind string }{
	{"use `§` for now", "ghp" + "_" + noise(36), "a GitHub token"},
	{"GH_TOKEN=§ gh pr list", "github" + "_pat_" + noise(70), "a GitHub token"},
	{"_§_", "gho" + "_" + noise(36), "a GitHub token"},
	{"§", "glpat" + "-" + noise(20), "a GitLab token"},
	{"id §.", "AKIA" + strings.ToUpper(noise(16)), "an AWS access key"},
	{"?key=§&q=1", "AIza" + noise(35), "a Google API key"},
	{"§", "ya29" + "." + noise(60), "a Google OAuth credential"},
	{"§", "xoxb" + "-1234-5678-" + noise(24), "a Slack token"},
	{"§", "sk" + "_live_" + noise(24), "a Stripe key"},
	{"§", "sk-ant" + "-api03-" + noise(90), "an Anthropic API key"},
	{"§", "sk-proj" + "-" + noise(60), "an API key"},
	{"§", "hf" + "_" + noise(34), "a Hugging Face token"},
	{"§", "npm" + "_" + noise(36), "an npm token"},
	{"§", "pypi-" + "AgE" + noise(60), "a PyPI token"},
	{"§", "dckr" + "_pat_" + noise(27), "a Docker Hub token"},
	{"§", "SG." + noise(22) + "." + noise(43), "a SendGrid key"},
	{"§", "dop" + "_v1_" + hex(64), "a DigitalOcean token"},
	{"§", "shpat" + "_" + hex(32), "a Shopify token"},
	{"§", "hvs" + "." + noise(30), "a Vault token"},
	{"§", "AGE-SECRET" + "-KEY-1" + strings.ToUpper(noise(58)), "an age secret key"},
	{"İ §", "eyJ" + noise(20) + ".eyJ" + noise(30) + "." + noise(43), "a JSON Web Token"},
	{"https://hooks.slack.com/services/T01/B02/§", noise(24), "a webhook secret"},
	{"postgres://app:§@db.example.com/shop", "swordfish", "a password in a URL"},
	{"postgres://app:§@db/shop", "Xk29/" + "fLq0zP", "a password in a URL"},
	{"postgres://app:§@db/shop", "Zq8@ss/" + "w0rdXk29", "a password in a URL"},
	{"redis://:§@localhost", "p@ss:1", "a password in a URL"},
	{"https://example.com/f?sv=1&sig=§&se=2", noise(44), "a URL signature"},
	{"curl -H 'Authorization: Bearer §' localhost", "x", "an authorization header"},
	{`{"Authorization": "Basic §"}`, noise(18) + "==", "an authorization header"},
	{"send Bearer § along", noise(30), "a credential"},
	{"curl -H 'X-Api-Key: §' localhost", "swordfish", "a credential"},
	{"Cookie: theme=§\r\nnext", "dark; id=" + noise(20), "a cookie"},
	{"curl -b 'session=§' localhost", "abc", "a cookie"},
	{"curl -u a:§ localhost", "b", "a password"},
	{"curl -su 'a:§' localhost", "two words", "a password"},
	{"mysql -u root -p§ shop", "swordfish", "a password"},
	{"docker login -u me -p §", "swordfish", "a password"},
	{"login --password § now", "x", "a credential on a command line"},
	{"login --password §", "swordfish", "a credential on a command line"},
	{"`login --password §`", "swordfish", "a credential on a command line"},
	{`login --db-password "§" now`, "two words 2", "a credential on a command line"},
	{"deploy --token=§ prod", "x", "a credential"},
	{"`API_KEY=§ make test`", "x", "a credential"},
	{"PGPASSWORD='§' psql", "two words", "a credential"},
	{"aws_secret_access_key = §", noise(20) + "/" + noise(19), "a credential"},
	{`{"client_secret": "§"}`, hex(40), "a credential"},
	{`sh -c "TOKEN=\"§\" make"`, noise(9), "a credential"},
	{"- **Password:** `§`", "hunter" + "2", "a credential"},
	{"Server=db;Password=§;Pooling=true", "swordfish", "a credential"},
	{"The admin password is §.", noise(10), "a password"},
	{armour("BEGIN") + "\n§\n" + armour("END"), noise(64) + "\n" + noise(64) + "\nab==", "a private key"},
	{"> " + armour("BEGIN") + "\r\n> §\r\n\r\nThen more.", noise(64) + "\r\n> " + noise(64), "a private key"},
	{`"` + armour("BEGIN") + `\n§\n` + armour("END") + `\n"`, noise(64) + `\n` + noise(8), "a private key"},
	{armour("BEGIN") + "\nProc-Type: 4,ENCRYPTED\nDEK-Info: AES-128-CBC,00\n\n§\n" + armour("END"), noise(64), "a private key"},
}

var harmless = []string{
	"| `src/auth/token.go` | modified | `sha256:" + hex(16) + "` |",
	"- src/auth/token.go: " + hex(64), "- src/auth/token: " + hex(64), hex(64) + "  api/secret",
	"Content: `tree:" + hex(16) + "`", "token: inputs:" + hex(16), "secret: sha256:" + hex(64),
	"api_commit: " + hex(40), "Fix the token: " + hex(7), "Key: `upload-timeout-pr-1`",
	"idempotency_key: 7c9e6679-7425-40de-944b-e07fc1f90ae7", "idempotency_token: 7c9e6679-7425-40de-944b-e07fc1f90ae7",
	"The token expires after 30 minutes, and the password is hashed.", "The password is argon2id hashed.",
	"Token: expired", "Token: 15-minute lifetime", "Secret: base64-encoded", "Refresh token: src/auth/v2/token.go:42",
	"Fix --password prompt", "- drop --token fallback", "git commit -m 'Add --api-key parsing'", "--token isn't read", "--token *must* be set",
	"--password + --user", "the --token flag/env pair", "Is --token needed?", "- Reset the password: passed", "- `login --token`: not-run",
	"Add a --token flag", "The --password option is ignored", "--token overrides the file", "Use `--token` or `--password`.",
	"API_KEY=$API_KEY make", "TOKEN=${TOKEN} make", `TOKEN="$(cat f)" make`, "TOKEN=${{ secrets.TOKEN }}", "TOKEN=%TOKEN%",
	"API_KEY=<your key>", "API_KEY=your-api-key", "API_KEY=xxxx", "API_KEY=... make", "API_KEY=***", "API_KEY= make", "TOKEN=test go test",
	"PASSWORD=changeme", "AUTH_SECRET=replace-with-64-random-chars", "--token TOKEN", "ghp_" + strings.Repeat("x", 36), "ghp_" + strings.Repeat("0", 36), "AKIA" + "IOSFODNN7EXAMPLE",
	"postgres://user:password@localhost/db", "https://me:$PASS@example.com", "http://localhost:8080/@me", "http://localhost:8080/pkg@1.2", "ssh://git@example.com:22/x",
	"Authorization: Bearer <token>", "Authorization: Bearer $TOKEN", "Send an Authorization: Bearer header with it", "bearer authentication-middleware",
	"Cookie: theme=dark", "Set-Cookie: sid=<id>; Path=/; HttpOnly", "docker run -u 1000:1000 curl", "mysql -u root -p shop",
	"token := lexer.Next()", "token = sha256(body)", "password: string", "connect(password=cfg.password)", "if token==other2 {",
	"MAX_TOKENS=4096", "--max-token 100", "--token-file ./t", "--password-stdin", "psql --no-password shop", "TOKEN=/run/secrets/token",
	"next_page_token=" + noise(12), "go test -run TestToken ./auth", "--- PASS: TestLogin2 (0.01s)", "PWD=/home/dev", "TESTS_PASS=14",
	"task-" + hex(40), "sk-learn-pipeline-with-a-long-branch-name", armour("BEGIN") + " starts the file", "令牌 token: 已过期2小时",
}

func TestFind(t *testing.T) {
	kinds := map[string]bool{}
	for _, p := range planted {
		before, after, _ := strings.Cut(p.text, "§")
		text := before + p.secret + after
		want := []Match{{len(before), len(before) + len(p.secret), p.kind}}
		if got := Find(text); !slices.Equal(got, want) {
			t.Errorf("Find(%q) = %v, want %v", text, got, want)
		}
		if got, want := Mask(text), before+Redacted+after; got != want {
			t.Errorf("Mask(%q) = %q, want %q", text, got, want)
		}
		kinds[p.kind] = true
	}
	for _, r := range rules() {
		if !kinds[r.kind] {
			t.Errorf("no example of %s", r.kind)
		}
	}
}

func TestHarmless(t *testing.T) {
	for _, text := range harmless {
		if got := Find(text); got != nil {
			t.Errorf("Find(%q) = %v, want nothing", text, got)
		}
	}
}

func checkMask(t interface{ Fatalf(string, ...any) }, text string) {
	end := 0
	for _, m := range Find(text) {
		if m.Start < end || m.End <= m.Start {
			t.Fatalf("Find(%q) is out of order at %v", text, m)
		}
		end = m.End
	}
	if masked := Mask(text); Find(masked) != nil {
		t.Fatalf("Mask(%q) = %q, which still holds %v", text, masked, Find(masked))
	}
}

func TestMaskSettles(t *testing.T) {
	pieces := slices.Clone(harmless)
	for _, p := range planted {
		pieces = append(pieces, strings.Replace(p.text, "§", p.secret, 1))
	}
	rapid.Check(t, func(t *rapid.T) {
		parts := rapid.SliceOfN(rapid.SampledFrom(pieces), 1, 5).Draw(t, "parts")
		checkMask(t, strings.Join(parts, rapid.SampledFrom([]string{" ", "\n", ", "}).Draw(t, "between")))
	})
}

func FuzzMask(f *testing.F) {
	for _, p := range planted {
		f.Add(strings.Replace(p.text, "§", p.secret, 1))
	}
	f.Fuzz(func(t *testing.T, text string) { checkMask(t, text) })
}

func TestMaskArgs(t *testing.T) {
	for _, test := range []struct{ args, want string }{
		{"login|--password|two words|shop", "login|--password|REDACTED|shop"},
		{"login|--token=a;b c", "login|--token=REDACTED"},
		{"env|API_KEY=a b|make", "env|API_KEY=REDACTED|make"},
		{"sh|-c|API_KEY=abc make test", "sh|-c|API_KEY=REDACTED make test"},
		{"/usr/bin/curl|-u|a:b|-H|Authorization: Bearer abc|-b|id=1", "/usr/bin/curl|-u|a:REDACTED|-H|Authorization: Bearer REDACTED|-b|id=REDACTED"},
		{"mysql|-pabc|-p|shop", "mysql|-pREDACTED|-p|shop"},
		{"sshpass|-p|abc|ssh|-p|22|host", "sshpass|-p|REDACTED|ssh|-p|22|host"},
		{"docker|login|-p|abc", "docker|login|-p|REDACTED"},
		{"redis-cli|-a|abc|ping", "redis-cli|-a|REDACTED|ping"},
		{"psql|postgres://a:b@db/shop", "psql|postgres://a:REDACTED@db/shop"},
		{"psql|--password|--host|db", ""},
		{"psql|--no-password|shop", ""},
		{"go|test|./store/mysql|-parallel|2|-run|Token", ""},
		{"cargo|test|login|-p|auth", ""},
		{"deploy|--token|$TOKEN|--token-file|t", ""},
	} {
		if test.want == "" {
			test.want = test.args
		}
		args := strings.Split(test.args, "|")
		if got := strings.Join(MaskArgs(args), "|"); got != test.want {
			t.Errorf("MaskArgs(%s) = %s, want %s", test.args, got, test.want)
		}
		if strings.Join(args, "|") != test.args {
			t.Errorf("MaskArgs(%s) changed its argument", test.args)
		}
	}
}

func TestIsCredentialFile(t *testing.T) {
	for want, names := range map[bool]string{
		true:  ".env web/.env.local prod.env .ENV .netrc .npmrc tls/server.key a.pem .ssh/id_ed25519 .aws/credentials .kube/config",
		false: ".env.example .env.local.sample id_rsa.pub public.pem src/auth/token.go env.go .env.d.ts credentials.go config keys.json",
	} {
		for name := range strings.FieldsSeq(names) {
			if got := IsCredentialFile(name); got != want {
				t.Errorf("IsCredentialFile(%q) = %v", name, got)
			}
		}
	}
}

// BenchmarkFind shows the same throughput at both sizes if time is linear.
func BenchmarkFind(b *testing.B) {
	for name, unit := range map[string]string{
		"prose": "The upload stalls after the third chunk, so the token test passed.\n", "harmless": strings.Join(harmless, "\n"),
		"names": "token", "settings": "token=", "quotes": `token="a `, "urls": "://a:", "mysql": "mysql -a ", "armour": armour("BEGIN"),
	} {
		for size, bytes := range map[string]int{"64K": 64 << 10, "1M": 1 << 20} {
			text := strings.Repeat(unit, bytes/len(unit))
			b.Run(name+"/"+size, func(b *testing.B) {
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					Find(text)
				}
			})
		}
	}
}
