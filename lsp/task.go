package lsp

import (
	"context"
	"runtime"
	"sync"
	"time"
)

// A task is work whose latest run is all that counts. Runs never overlap, and
// an idle task has no goroutine.
type task struct {
	run func()

	mu             sync.Mutex
	running, again bool
}

// start makes sure that a run begins after this call. It does not block.
func (t *task) start() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.again = true
	if !t.running {
		t.running = true
		go t.loop()
	}
}

func (t *task) loop() {
	for {
		t.mu.Lock()
		again := t.again
		t.running, t.again = again, false
		t.mu.Unlock()
		if !again {
			return
		}
		t.run()
	}
}

// slots keeps a thousand notes from being checked at once.
type slots chan struct{}

func newSlots() slots { return make(slots, runtime.GOMAXPROCS(0)) }

// take waits for a slot. A holder that turns out slow loses its slot and runs
// on, so that it delays nobody.
func (s slots) take() (release func()) {
	s <- struct{}{}
	free := func() { <-s }
	lease := time.AfterFunc(20*time.Millisecond, free)
	return func() {
		if lease.Stop() {
			free()
		}
	}
}

// sleep waits, and reports whether ctx has outlasted the wait.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}
