package runner

import (
	"os"
	"os/exec"
	"os/signal"
	"syscall"
)

// A relay passes our signals on to the command. The command stays in our
// process group, so it can use the terminal and a kill of the group reaches it.
type relay chan os.Signal

func catchSignals() relay {
	r := make(relay, 8)
	for _, sig := range []os.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT} {
		// What nohup has us ignore, the command should ignore too.
		if !signal.Ignored(sig) {
			signal.Notify(r, sig)
		}
	}
	return r
}

// stop ends the catching. Signals that arrived before it can still be received.
func (r relay) stop() {
	signal.Stop(r)
	close(r)
}

// relayUntilExit waits for cmd and returns the last signal that we were sent.
func (r relay) relayUntilExit(cmd *exec.Cmd) (received os.Signal) {
	go func() {
		_ = cmd.Wait() // ProcessState tells the rest
		r.stop()
	}()
	for sig := range r {
		received = sig
		if !terminalSends(sig) {
			_ = cmd.Process.Signal(sig) // it may have ended already
		}
	}
	return received
}

// survivePipe makes a write to a closed stdout fail instead of ending us.
// Ignoring the signal would do that too, but the command would inherit it.
func survivePipe() (restore func()) {
	pipe := make(chan os.Signal, 1)
	signal.Notify(pipe, syscall.SIGPIPE)
	return func() { signal.Stop(pipe) }
}
