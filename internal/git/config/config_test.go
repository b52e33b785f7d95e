package config

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"handoff-ls/internal/git/disk"
	"handoff-ls/internal/gittest"
)

func TestMain(m *testing.M) { os.Exit(gittest.Main(m)) }

// listing formats settings as git config --list -z does.
func listing(c Config) string {
	var b strings.Builder
	for _, s := range c {
		if b.WriteString(s.Key); !s.Bare {
			b.WriteString("\n" + s.Value)
		}
		b.WriteByte(0)
	}
	return b.String()
}

func TestParseAgreesWithGit(t *testing.T) {
	for _, text := range []string{
		"", "\xef\xbb\xbf[Core]\r\n\tAutoCRLF\r\n", "[a]b=c", "[a] b = c d  ; comment\n# more\n[e]f=",
		`[a "Sub \"x\" \\ \y.z"]` + "\nk = \" q # \"r\\t\\n\\\n  s  ", "[a.B]\nk=v", "[a]\nk = \"\" x", "[a]\nk = v\\",
		"[a", "[]", "[a b]", "[a \"b\" ]", "[a]\n1=x", "[a]\nk v", "[a]\nk=\"open\nx=y", "[a]\nk=\\q", "[a]\nk # c", "[a]\n=v",
	} {
		cmd := exec.Command("git", "config", "--list", "-z", "--file", "-")
		cmd.Stdin = strings.NewReader(text)
		want, gitErr := cmd.Output()
		c, err := Parse(text)
		if (err == nil) != (gitErr == nil) || err == nil && listing(c) != string(want) {
			t.Errorf("%q: got %q, %v; git gives %q, %v", text, listing(c), err, want, gitErr)
		}
	}
}

func TestLoadAgreesWithGit(t *testing.T) {
	g := gittest.New(t)
	g.Git("remote", "add", "origin", "ssh://example.com/team/shop")
	for key, value := range map[string]string{
		"HOME": g.Dir, "XDG_CONFIG_HOME": g.Path("xdg"), "GIT_CONFIG_NOSYSTEM": "0", "GIT_CONFIG_SYSTEM": g.Path("system"),
		"GIT_CONFIG_COUNT": "1", "GIT_CONFIG_KEY_0": "From.Sub.Environment", "GIT_CONFIG_VALUE_0": "yes",
	} {
		t.Setenv(key, value)
	}
	g.Write("system", "[from]\nsystem\n")
	g.Write("xdg/git/config", "[from]\nxdg\n[include]\npath = ~/included\npath = absent\n")
	g.Write("included", "[from]\ninclude\n")
	var text strings.Builder
	for _, condition := range []string{
		"gitdir:~/", "gitdir:./.git", "gitdir:.git", "gitdir:.GIT", "gitdir/i:.GIT", "gitdir:/elsewhere/", "gitdir:~/.git/",
		"onbranch:main", "onbranch:m*", "onbranch:main/", "hasconfig:remote.*.url:ssh://example.com/**", "hasconfig:remote.*.url:*", "unknown:x",
	} {
		text.WriteString("[includeIf \"" + condition + "\"]\npath = included\n")
	}
	g.Write(".gitconfig", text.String())

	l := Loader{GitDir: g.Path(".git"), Local: []string{g.Path(".git/config")}, Branch: func() string { return "main" }, Inputs: new(disk.Inputs)}
	c, err := l.Load()
	if err != nil {
		t.Fatal(err)
	}
	want, err := exec.Command("git", "-C", g.Dir, "config", "--list", "-z").Output()
	if got := listing(c); err != nil || got != string(want) {
		t.Errorf("got\n%q\ngit gives\n%q, %v", got, want, err)
	}
}
