package runner

import (
	"os"
	"syscall"
)

// terminalSends is always true: a console event reaches every attached process.
func terminalSends(os.Signal) bool { return true }

func signalName(sig syscall.Signal) string {
	if sig == syscall.SIGINT {
		return "SIGINT"
	}
	return "SIGTERM"
}
