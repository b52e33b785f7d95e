package secret

import (
	"strings"
	"unicode"

	"handoff-ls/internal/lazyregexp"
)

// standIn matches a reference to a value that is kept elsewhere, a blank to be
// filled in, or one of our own hashes.
var standIn = lazyregexp.New(`(?i)^(?:\$[a-z_{(]|\$\d$|[<{\[(]|%[a-z_(]\w*%?$|\*+$|…|your|(?:sha\d+|tree|inputs|env|file|op|vault|arn):)|` +
	`\$[{(]|\*\*\*|xxx+$|x{6}|\.\.\.|…|example|placeholder|change[_-]?me|replace[_-]?(?:me|with|this)`)

// fillers are the words that made-up values consist of.
var fillers = lazyregexp.New(`(?i)^(?:[_ -]|my|the|some|a[_ -]|api|access|auth|db|user|new|old|pass(?:word|wd)?|pwd?|secret|token|key|value|string|` +
	`here|goes|test|dummy|fake|sample|dev|invalid|wrong|bad|todo|tbd|none|null|nil|empty|unset|undefined|true|false|n/a)*$`)

func isPlaceholder(value string) bool {
	return strings.Contains(value, Redacted) || standIn().MatchString(value) || fillers().MatchString(value)
}

// isIssued tells a token from a hyphenated name or a run of zeros that happens
// to start like one.
func isIssued(c candidate) bool {
	tail := c.value[len(c.value)-12:]
	return strings.Trim(tail, tail[:1]) != "" && strings.ContainsFunc(c.value[4:], func(r rune) bool {
		return unicode.IsDigit(r) || unicode.IsUpper(r)
	})
}

// notRandom matches what has letters and digits yet is no secret: a short
// commit, a date, a quantity, a path, a URL, an expression, or words such as
// "oauth2-proxy" and "base64-encoded".
var notRandom = lazyregexp.New(`^(?:[0-9a-f]{7,12}|\d{4}-\d\d-\d\d.*|v?\d[\d.]*-?[a-z]+|(?:\.{0,2}|~)/[a-z.].*|\w+://.*|[\w.]+[(\[].*|` +
	`[\w./-]+\.[a-z]{1,5}(?::[\d:-]+)?|[A-Za-z]+\d{0,3}(?:[_./-][A-Za-z]+\d{0,3})*[_./-][A-Za-z]+|` +
	`(?i:argon|base|sha|md|pbkdf|oauth|utf|u?int|[hre]s|aes|ed|x)-?\d+[a-z]{0,3})$`)

// isRandom reports whether a value looks like a secret by itself, for places
// where prose and code are as likely.
func isRandom(c candidate) bool {
	v := c.value
	return len(v) >= 7 && strings.ContainsAny(v, "0123456789") && strings.ContainsFunc(v, unicode.IsLetter) &&
		!strings.ContainsFunc(v, func(r rune) bool { return r <= ' ' || r > '~' }) && !notRandom().MatchString(v)
}

var (
	// proseWord matches a word with its emphasis and punctuation, or a lone sign.
	proseWord = lazyregexp.New(`^[*_]*[A-Za-z./-]{0,20}[*_]*[?!]?$|^\W{1,2}$`)
	// aboutFlag matches words that follow a flag which is being talked about.
	aboutFlag = lazyregexp.New(`^(?:a|flags?|options?|arguments?|header|support|instead|[a-z]{3,}(?:ing|tion)|[^A-Za-z].*)$`)
	// commandEnd matches what may follow the last word of a command or a flag's value.
	commandEnd = lazyregexp.New("^(?:[`\"']\\B| -)")
)

// isArgument tells the value in "--token abc" from the prose in "--token is
// ignored": a plain word counts only where a command could end.
func isArgument(c candidate) bool {
	switch {
	case strings.ContainsFunc(c.value, func(r rune) bool { return r > '~' }):
		return isQuoted(c)
	case !proseWord().MatchString(c.value):
		return true
	case aboutFlag().MatchString(c.value):
		return false
	case c.rest == "":
		// A sentence or a list item ends here as likely as a command does.
		start := strings.TrimLeft(c.line, " \t")
		return strings.Contains(c.lead, ":") || unicode.IsLower(rune(start[0])) || strings.ContainsAny(start[:1], "$./") || strings.HasPrefix(start, "--")
	}
	return len(c.value) == 1 || commandEnd().MatchString(c.rest[:min(len(c.rest), 2)])
}

func isQuoted(c candidate) bool {
	return strings.HasSuffix(c.lead, `"`) || strings.HasSuffix(c.lead, "'")
}

// isNotID passes over the user:group of "docker run -u 1000:1000".
func isNotID(c candidate) bool { return len(c.value) > 5 || strings.Trim(c.value, "0123456789") != "" }

// isCookie passes over preferences such as "theme=dark".
func isCookie(c candidate) bool {
	first, _, _ := strings.Cut(c.value, ";")
	if !isPlaceholder(first) && containsAny(strings.ToLower(c.lead), []string{"sess", "sid", "auth", "token"}) {
		return true
	}
	for pair := range strings.SplitSeq(c.value, ";") {
		if _, value, ok := strings.Cut(pair, "="); ok {
			pair = value
		}
		if isRandom(candidate{value: pair}) {
			return true
		}
	}
	return false
}

// harmlessName matches switches, and tokens that grant nothing.
var harmlessName = lazyregexp.New(`(?i)(?:^|[^a-z])(?:(?:no|ask|use|with|prompt|show|skip|has|is|require|must|should)[_-]|` +
	`(?:first|second|single|multi|render)[_-]pass\b|` +
	`(?:next|page|continuation|cancel|cancellation|idempotency|request|max|per|design|eos|bos|pad|unk|sep|stop)[_-]?token)`)

// location matches a value that says where a secret is kept.
var location = lazyregexp.New(`^(?:(?:\.{1,2}|~)/|/[a-z]+/|@[\w./]+\.\w+$|id=|(?:process\.env|os\.environ|secrets)\b)`)

// canHold reports whether the flag or variable, named at the start of name,
// holds a credential when it is given this value.
func canHold(name, value string) bool {
	count := len(value) < 6 && strings.Trim(value, "0123456789") == "" && !strings.Contains(strings.ToLower(name), "password")
	return !count && !harmlessName().MatchString(name) && !location().MatchString(value)
}

func isFlagValue(c candidate) bool {
	return !strings.ContainsAny(c.value[:1], "-/>=") && canHold(c.lead, c.value) && isArgument(c)
}

// commandSetting matches a name after which any value is a secret: a flag or an
// environment variable as a shell takes it, or a password in a connection string.
var commandSetting = lazyregexp.New(`^(?:-[\w.-]+|[A-Z0-9_]+|(?i:[\w.-]*password))=\\?["']?$|^(?i:x-[\w-]+): ?$`)

func isAssigned(c candidate) bool {
	isPath := strings.HasPrefix(c.lead, "/") && strings.Contains(c.lead, ":")
	if isPath || strings.HasPrefix(c.value, "=") || !canHold(c.lead, c.value) {
		return false
	}
	if commandSetting().MatchString(c.lead) {
		if strings.Contains(c.lead, ":") {
			return isArgument(c)
		}
		return isQuoted(c) || !expression().MatchString(c.value)
	}
	return isRandom(c)
}

// expression matches code, as in connect(password=cfg.password).
var expression = lazyregexp.New(`^[A-Za-z_.]+(?:[(\[]|[._](?i:password)$)`)
