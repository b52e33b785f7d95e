package lsp

import (
	"context"
	"sync"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

// How long an ending server waits for jobs, and then for the client to read
// that they were cancelled.
const (
	jobPatience   = 10 * time.Second
	replyPatience = time.Second
)

var errNotReading = jsonrpc2.NewError(jsonrpc2.Code(protocol.LSPErrorCodesRequestCancelled), "the server stopped before the client answered")

// requests tracks the jobs in flight.
type requests struct {
	jobs        context.Context
	cancelJobs  context.CancelFunc
	reading     context.Context // ends once no answer of the client will be read
	stopReading context.CancelFunc
	unanswered  sync.WaitGroup

	mu      sync.Mutex
	running map[jsonrpc2.ID]context.CancelFunc
}

func newRequests(ctx context.Context) *requests {
	r := &requests{running: map[jsonrpc2.ID]context.CancelFunc{}}
	r.jobs, r.cancelJobs = context.WithCancel(ctx)
	r.reading, r.stopReading = context.WithCancel(context.Background())
	return r
}

// detach lets the next message be read, and returns the context for the job.
func (r *requests) detach(pooled context.Context, id jsonrpc2.ID) (_ context.Context, done func()) {
	ctx, cancel := context.WithCancel(r.jobs)
	r.mu.Lock()
	r.running[id] = cancel
	r.mu.Unlock()
	r.unanswered.Add(1)

	// The library writes the reply after the handler returns, and only then
	// ends its context, which it does not recycle after Async.
	jsonrpc2.Async(pooled)
	context.AfterFunc(pooled, r.unanswered.Done)

	return ctx, func() {
		cancel()
		r.mu.Lock()
		defer r.mu.Unlock()
		delete(r.running, id)
	}
}

type cancelParams struct {
	ID protocol.LSPAny `json:"id"`
}

func (r *requests) cancel(params *cancelParams) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if cancel := r.running[parseID(params.ID)]; cancel != nil {
		cancel()
	}
	return nil
}

// whileReading returns a context in which a job may wait for the client.
func (r *requests) whileReading(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancelCause(ctx)
	if r.reading.Err() != nil {
		cancel(errNotReading) // AfterFunc would be late, and the question would be sent
	}
	stop := context.AfterFunc(r.reading, func() { cancel(errNotReading) })
	return ctx, func() {
		stop()
		cancel(nil)
	}
}

// drain waits until every job's reply is written, as a script that sends
// everything at once expects. It runs on the goroutine that reads messages.
func (r *requests) drain() {
	if r.reading.Err() != nil {
		return // drained already, and no job has begun since
	}
	r.stopReading()
	defer time.AfterFunc(jobPatience, r.cancelJobs).Stop()
	answered := make(chan struct{})
	go func() {
		r.unanswered.Wait()
		close(answered)
	}()
	select {
	case <-answered:
	case <-time.After(jobPatience + replyPatience):
	}
}
