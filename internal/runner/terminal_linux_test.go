package runner

import (
	"os"
	"strconv"
	"testing"

	"golang.org/x/sys/unix"
)

func TestCtrlCArrivesOnce(t *testing.T) {
	keyboard, err := os.OpenFile("/dev/ptmx", os.O_RDWR|unix.O_NOCTTY, 0)
	if err != nil {
		t.Skipf("no terminal: %v", err)
	}
	defer func() { must(t, keyboard.Close()) }()
	must(t, unix.IoctlSetPointerInt(int(keyboard.Fd()), unix.TIOCSPTLCK, 0))
	n, err := unix.IoctlGetInt(int(keyboard.Fd()), unix.TIOCGPTN)
	must(t, err)
	terminal, err := os.OpenFile("/dev/pts/"+strconv.Itoa(n), os.O_RDWR|unix.O_NOCTTY, 0)
	must(t, err)
	defer func() { must(t, terminal.Close()) }()

	c := startCaller(t, terminal, os.Args[0], "listener")
	c.wantLine("ready")
	// Two signals in quick succession may merge, so one round could miss a double.
	for range 20 {
		_, err = keyboard.WriteString("\x03")
		must(t, err)
		c.wantLine("SIGINT")
		must(t, c.Process.Signal(unix.SIGHUP))
		c.wantLine("SIGHUP")
	}
	must(t, c.Process.Signal(unix.SIGTERM))
	c.wantLine("SIGTERM")
	c.wantResult("0 SIGTERM 0 <nil>")
}
