package watch

import (
	"sync/atomic"
	"time"
)

const (
	pollShare   = 0.025 // of one core, for all the watchers of the process
	minInterval = time.Second
)

// pollers counts the watchers that divide pollShare among them.
var pollers atomic.Int32

// A poller spaces out scans so that they stay within pollShare.
type poller struct {
	alarm <-chan time.Time // nil unless enabled

	started time.Time     // of the last scan; zero once its cost is accounted for
	cpu     time.Duration // the process's total at that time
}

func (p *poller) enable(on bool) {
	switch {
	case on && p.alarm == nil:
		pollers.Add(1)
		p.alarm = time.After(minInterval)
	case !on && p.alarm != nil:
		pollers.Add(-1)
		*p = poller{}
	}
}

// measure runs a scan. Its cost is read only at the next alarm, so as to
// include the checks and the garbage collection that it sets off.
func (p *poller) measure(scan func()) {
	p.started, p.cpu = time.Now(), cpuTime()
	scan()
	p.alarm = time.After(minInterval)
}

// due reports, after an alarm, whether the last scan has been paid for. If
// not, it sets the alarm for when it will be.
func (p *poller) due() bool {
	if p.started.IsZero() {
		return true
	}
	interval := float64(cpuTime()-p.cpu) * float64(pollers.Load()) / pollShare
	p.alarm = time.After(time.Until(p.started.Add(time.Duration(interval))))
	p.started = time.Time{}
	return false
}
