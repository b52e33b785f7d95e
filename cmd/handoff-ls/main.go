// Command handoff-ls tells which claims of a handoff note still hold. It is a
// language server and a command-line tool.
package main

import (
	"os"
	"runtime/debug"

	"handoff-ls/internal/cli"
)

// version is set by the release build, with -ldflags "-X main.version=...".
var version string

func main() { os.Exit(cli.Main(buildVersion(), os.Args[1:])) }

func buildVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "devel"
}
