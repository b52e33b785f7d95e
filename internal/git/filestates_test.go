package git

import (
	"os"
	"path/filepath"
	"strings"
)

var fileStates = []state{
	{name: "executable", unix: true, make: in(func(f *fixture) { must(f.t, os.Chmod(f.path("a.txt"), 0o755)) })},
	{name: "fileMode off", make: in(func(f *fixture) {
		f.git("config core.fileMode false")
		f.git("update-index --chmod=+x dir.txt")
		f.write("new.sh", "new\n")
		must(f.t, os.Chmod(f.path("a.txt"), 0o755))
		must(f.t, os.Chmod(f.path("new.sh"), 0o755))
	})},
	{name: "symlinks off", unix: true, make: func(f *fixture) *fixture {
		f.link("link", "a.txt")
		f.commit("Link")
		return f.clone("--config core.symlinks=false")
	}},
	{name: "symlinks", unix: true, make: in(func(f *fixture) {
		f.link("relative", "dir")
		f.link("absolute", f.path("a.txt"))
		f.commit("Links")
		f.link("dangling", "nowhere")
		f.link("loop", "loop")
		f.link("up", "..")
		f.link("a.txt", "dir.txt")
	})},
	{name: "folder replaced by a symlink", unix: true, make: in(func(f *fixture) {
		must(f.t, os.Rename(f.path("dir"), f.path("moved")))
		f.link("dir", "moved")
	})},
	{name: "file and folder swapped", make: in(func(f *fixture) {
		f.remove("dir")
		f.remove("a.txt")
		f.write("dir", "a file\n")
		f.write("a.txt/inner", "in a folder\n")
	})},
	{name: "intent to add", make: in(func(f *fixture) { f.write("new", "new\n"); f.write("empty", ""); f.git("add -N new empty") })},
	{name: "removed from the index", make: after("rm --cached a.txt")},
	{name: "staged and then undone on disk", make: in(func(f *fixture) {
		old := f.read("a.txt")
		f.write("a.txt", "staged\n")
		f.write("gone", "staged\n")
		f.git("add --all")
		f.write("a.txt", old)
		f.remove("gone")
	})},
	{name: "assume-unchanged", make: after("update-index --assume-unchanged dir/b.txt dir.txt")},
	{name: "skip-worktree", make: after("update-index --skip-worktree dir/b.txt dir.txt")},
	{name: "same size and time", unix: true, make: in(func(f *fixture) {
		f.touch()
		f.settle()
		f.git("update-index --refresh")
		info, err := os.Stat(f.path("a.txt"))
		must(f.t, err)
		f.write("a.txt", strings.ToUpper(f.read("a.txt")))
		must(f.t, os.Chtimes(f.path("a.txt"), info.ModTime(), info.ModTime()))
	})},
	{name: "odd names", unix: true, make: in(func(f *fixture) {
		for _, name := range []string{"aux.txt", "tab\there", "cr\r", "new\nline", "é ü", "-rf", `back\slash`, "dir-x", "dir0", "  indented"} {
			f.write(name, name)
			f.write("dir/"+name+"/x", name)
		}
		f.git("add dir")
		f.git("commit --message Odd")
	})},
}

// writeEndings writes a file with each mix of line endings into dir.
func (f *fixture) writeEndings(dir string) {
	for name, text := range map[string]string{
		"lf": "a\nb\n", "crlf": "a\r\nb\r\n", "mixed": "a\r\nb\n", "lone": "a\rb\r\n", "nul": "a\x00\r\n", "empty": "",
		"control": "\x01\r\n", "mostly": strings.Repeat("x", 128) + "\x01\r\n", "dos": "a\r\n\x1a",
		"long": strings.Repeat("x", 64<<10-1) + "\r\n",
	} {
		f.write(dir+"/"+name, text)
	}
}

var textStates = []state{
	{name: "autocrlf clone", make: func(f *fixture) *fixture {
		f.writeEndings("committed")
		f.commit("Endings")
		g := f.clone("--config core.autocrlf=true")
		g.writeEndings("new")
		g.write("a.txt", "on main\n")
		g.write("dir.txt", "edited\r\n")
		g.write("committed/crlf", "edited, and stays\r\n")
		return g
	}},
	{name: "autocrlf input", make: in(func(f *fixture) { f.git("config core.autocrlf input"); f.writeEndings("new") })},
	{name: "text attributes", make: in(func(f *fixture) {
		f.git("config core.autocrlf true")
		f.write(".gitattributes", "[attr]dos text eol=crlf\n")
		for _, attributes := range []string{"text", "-text", "text=auto", "eol=lf", "text=auto eol=crlf", "binary", "crlf", "-crlf", "crlf=input", "dos", "-text eol=lf"} {
			f.write("by "+attributes+"/.gitattributes", "* "+attributes+"\n")
			f.writeEndings("by " + attributes)
		}
	})},
	{name: "layers of attributes", make: in(func(f *fixture) {
		f.write("../attributes", "crlf text\nmixed text\n")
		f.git("config core.attributesFile ../attributes")
		f.write(".gitattributes", "mixed -text\ndir/**/lone text\n")
		f.write("dir/sub/.gitattributes", "mixed text\nlone !text\nnul text\n")
		f.write(".git/info/attributes", "nul -text\ndos text\n")
		f.writeEndings("dir")
		f.writeEndings("dir/sub")
	})},
	{name: "ident", make: in(func(f *fixture) {
		f.write(".gitattributes", "*.c ident\n")
		f.write("x.c", "$Id$ $Id: 12 $ $Id: a\n$Id:$Id: b$ $Id: open")
	})},
	{name: "UTF-16", make: in(func(f *fixture) {
		f.write(".gitattributes", "le working-tree-encoding=UTF-16LE text\nbom working-tree-encoding=utf-16\n")
		f.write("le", "a\x00\r\x00\n\x00\x3d\xd8\x00\xde")
		f.write("bom", "\xfe\xff\x00a\x00\xe9")
	})},
	{name: "filter that is not configured", make: in(func(f *fixture) { f.write(".gitattributes", "* filter=lfs\n") })},
}

var ruleStates = []state{
	{name: "allow list", make: in(func(f *fixture) {
		f.write(".gitignore", "\xef\xbb\xbf*\r\n!*/\r\n!*.[!l][[:alpha:]]t\r\n")
		f.soil().write("new/kept.txt", "kept\n")
	})},
	{name: "layers of ignores", make: in(func(f *fixture) {
		f.write("../excludes", "one\ntwo\n")
		f.git("config core.excludesFile", filepath.Join(f.top, "excludes"))
		f.write(".git/info/exclude", "!two\nthree\nfour\n")
		f.write("dir/.gitignore", "!four\n!*.log\n!build/\n")
		for _, name := range []string{"one", "two", "three", "four", "x.log", "build/out"} {
			f.write(name, name)
			f.write("dir/"+name, name)
		}
	})},
	{name: "tracked inside an ignored folder", make: in(func(f *fixture) {
		f.write("build/deep/kept", "kept\n")
		f.write("build/.gitignore", "!*\n")
		f.git("add --force build/deep/kept")
		f.soil()
	})},
	{name: "ignore file is a link", unix: true, make: in(func(f *fixture) { f.write("all", "*\n"); f.soil().link("dir/.gitignore", "../all") })},
	{name: "ignoreCase", make: in(func(f *fixture) {
		f.git("config core.ignoreCase true")
		f.soil().write("dir/LOUD.LOG", "ignored\n")
	})},
	{name: "includes", make: in(func(f *fixture) {
		f.git("config include.path ../../first")
		f.write("../first", "[includeIf \"gitdir:repo/\"]\npath = second\n[includeIf \"gitdir:elsewhere/\"]\npath = wrong\n")
		f.write("../second", "[includeIf \"onbranch:ma*\"]\npath = third\n[includeIf \"onbranch:side\"]\npath = wrong\n")
		f.write("../third", "[core]\nautocrlf\n")
		f.write("../wrong", "[core]\nautocrlf = false\n")
		f.writeEndings("new")
	})},
}
