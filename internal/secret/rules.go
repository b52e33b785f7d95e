package secret

import (
	"regexp"
	"strings"
	"sync"

	"handoff-ls/internal/lazyregexp"
)

// A rule finds one kind of secret within a line.
type rule struct {
	kind    string
	hint    hint
	pattern func() *regexp.Regexp // the first group that matches is the secret
	accept  func(candidate) bool  // nil accepts all but placeholders
}

// A candidate is a value that matched a rule's pattern.
type candidate struct {
	line  string
	lead  string // the part of the match before the value
	value string
	rest  string // the remainder of the line
}

// Pieces of patterns.
const (
	// credentialWord ends the name of a variable, key or flag that holds a secret.
	credentialWord = `(?:pass(?:word|wd|phrase)|[_-](?:pass|pwd)|secret|token|` +
		`(?:api|access|secret|private|signing|encryption|master|account|license)[_-]?key)`
	// bareValue leaves out the punctuation that ends a sentence.
	bareValue = "[^\\s\"'`,;&|)\\\\]*[^\\s\"'`,;&|)\\\\.:\\]}]"
	anyValue  = "(?:\\\\?\"([^\"`]*[^\"`\\\\])\\\\?\"|'([^'`]+)'|(" + bareValue + "))"
)

// rules lists the formats of known issuers first, then the places where any
// value is a secret.
var rules = sync.OnceValue(func() []rule {
	issued := func(kind, keywords, pattern string) rule {
		return rule{kind, holds(strings.Fields(keywords)...), lazyregexp.New(`(?:\b|_)(` + pattern + `)`), isIssued}
	}
	return []rule{
		issued("a GitHub token", "ghp_ gho_ ghu_ ghs_ ghr_ github_pat_", `gh[pousr]_[A-Za-z0-9]{30,}|github_pat_\w{30,}`),
		issued("a GitLab token", "glpat- gldt- glrt- glptt-", `gl(?:pat|dt|rt|ptt)-[\w-]{20,}(?:\.\w{2}\.\w{9})?`),
		issued("an AWS access key", "akia asia", `A[KS]IA[A-Z0-9]{16}\b`),
		issued("a Google API key", "aiza", `AIza[\w-]{35,}`),
		issued("a Google OAuth credential", "ya29. gocspx-", `ya29\.[\w.-]{30,}\w|GOCSPX-[\w-]{24,}`),
		issued("a Slack token", "xox xapp-", `(?:xox[abeprs]|xapp)-\d[A-Za-z0-9-]{15,}`),
		issued("a Stripe key", "k_live_ k_test_ whsec_", `(?:[sr]k_(?:live|test)|whsec)_[A-Za-z0-9]{16,}`),
		issued("an Anthropic API key", "sk-ant-", `sk-ant-[a-z]+\d\d-[\w-]{20,}`),
		issued("an API key", "sk-", `sk-(?:(?:proj|svcacct|admin|or-v1)-[\w-]{32,}|[A-Za-z0-9]{32,})`),
		issued("a Hugging Face token", "hf_", `hf_[A-Za-z0-9]{30,}`),
		issued("an npm token", "npm_", `npm_[A-Za-z0-9]{36,}`),
		issued("a PyPI token", "pypi-age", `pypi-AgE[\w-]{40,}`),
		issued("a Docker Hub token", "dckr_", `dckr_[po]at_[\w-]{24,}`),
		issued("a SendGrid key", "sg.", `SG\.[\w-]{20,24}\.[\w-]{40,}`),
		issued("a DigitalOcean token", "_v1_", `do[por]_v1_[a-f0-9]{64,}`),
		issued("a Shopify token", "shpat_ shpca_ shppa_ shpss_", `shp(?:at|ca|pa|ss)_[a-fA-F0-9]{32,}`),
		issued("a Vault token", "hvs. hvb.", `hv[sb]\.[\w-]{24,}`),
		issued("an age secret key", "age-secret-key-", `AGE-SECRET-KEY-1[A-Z0-9]{58,}`),
		issued("a JSON Web Token", "eyj", `eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]{8,}`),
		{
			"a webhook secret", holds("hooks.slack.com/", "/api/webhooks/"),
			lazyregexp.New(`(?:hooks\.slack\.com/services/\w+/\w+|discord(?:app)?\.com/api/webhooks/\d+)/([\w-]{20,})`), isIssued,
		},
		{
			"a password in a URL", holds("://"),
			lazyregexp.New("://[^\\s/:@\"'`]*:([^\\s/?\"'`]+)@[\\w\\[$<{]"), nil,
		},
		{
			// With a slash in it. What begins with a digit or a variable is a port and a path.
			"a password in a URL", holds("://"),
			lazyregexp.New("://[\\w.-]*:((?:\\d*[A-Za-z+][^\\s/?\"'`]*)/[^\\s?\"'`]*[^\\s/?\"'`])@\\w"), nil,
		},
		{
			"a URL signature", holds("sig=", "signature="),
			lazyregexp.New(`(?i)[?&](?:sig|x-amz-signature|x-goog-signature)=([\w%+/=-]{20,})`), nil,
		},
		{
			"an authorization header", holds("authorization"),
			lazyregexp.New(`(?i)authorization\\?["']?\s*[:=]\s*\\?["']?(?:bearer|basic|token|apikey)\s+(` + bareValue + `)`), isArgument,
		},
		{
			"a credential", holds("bearer", "authorization"),
			lazyregexp.New(`(?i)\b(?:bearer|authorization:)\s+([\w.~+/=-]{15,}[\w=])`), isRandom,
		},
		{
			"a cookie", holds("cookie", "curl"),
			lazyregexp.New(`(?i)(?:\bcookie["']?:\s*|--cookie[ =]|\s-b )["']?[\w.-]+=(` + bareValue + `(?:; ?[\w.-]+=` + bareValue + `)*)`), isCookie,
		},
		{
			"a password", holds("curl"),
			lazyregexp.New(`\s(?:-[a-zA-Z]*u ?|--(?:proxy-)?user[ =])(?:"[^\s:"]*:([^"]+)"|'[^\s:']*:([^']+)'|[\w.@$-]*:(` + bareValue + `))`), isNotID,
		},
		{
			"a password", holds("mysql", "mariadb", "sshpass", "login", "redis-cli"),
			lazyregexp.New(`\b(?:(?:mysql\w*|mariadb)(?: +-\S+(?: +[\w.]+)?)*? +-p|sshpass +-p *|` +
				`(?:docker|podman) login(?: +\S+){0,6}? +-p +|redis-cli(?: +\S+){0,6}? +-a +)` + anyValue), nil,
		},
		{
			"a credential on a command line", hint{test: holdsFlag},
			lazyregexp.New("(?i)(?:^|[\\s\"'`(])-[\\w-]*" + credentialWord + ` +` + anyValue), isFlagValue,
		},
		{
			"a credential", hint{test: holdsAssignment},
			lazyregexp.New(`(?i)/?[\w.-]*` + credentialWord + "(?:\\\\?[\"'`]|\\*\\*)?(?:=|[ \\t]*(?::=|=>|[:=])(?:\\*\\*)?[ \\t]*`?)" + anyValue), isAssigned,
		},
		{
			"a password", holds("password is "),
			lazyregexp.New("(?i)\\bpassword is `?" + anyValue), isRandom,
		},
	}
})

// privateKey matches the armour, any headers, and then the key, whose lines may
// be indented, quoted or joined by a written "\n". A key that was cut short has
// no closing line.
var privateKey = lazyregexp.New(`-----BEGIN [A-Z0-9 ]*PRIVATE KEY(?: BLOCK)?-----` +
	`(?:` + keyBreak + `[A-Z][\w-]+: [\w ,.()-]+)*` + keyBreak + `?` +
	`([A-Za-z0-9+/]{16,}=*(?:` + keyBreak + `[A-Za-z0-9+/]{16,}=*)*)` +
	`(?:((?:` + keyBreak + `[A-Za-z0-9+/=]+){0,2})` + keyBreak + `?-----END )?`)

const keyBreak = `(?:(?:[\s>]|\\[rn])+)`

// privateKeys finds the one kind of secret that spans lines.
func privateKeys(text string) []Match {
	if !strings.Contains(text, "PRIVATE KEY") {
		return nil
	}
	var found []Match
	for _, g := range privateKey().FindAllStringSubmatchIndex(text, -1) {
		if !isPlaceholder(text[g[2]:g[3]]) {
			found = append(found, Match{g[2], max(g[3], g[5]), "a private key"})
		}
	}
	return found
}
