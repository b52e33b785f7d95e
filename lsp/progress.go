package lsp

import (
	"context"
	"fmt"
	"time"

	"go.lsp.dev/protocol"
)

const progressAfter = time.Second

// progress shows that work is under way if it takes long, until done is called.
func (s *server) progress(message string) (done func()) {
	if !s.client.progress {
		return func() {}
	}
	ctx, cancel := context.WithCancel(s.ctx)
	timer := time.AfterFunc(progressAfter, func() {
		token := protocol.String(fmt.Sprint(serverName, "-", s.tokens.Add(1)))
		_, err := s.conn.Call(ctx, protocol.MethodWindowWorkDoneProgressCreate, &protocol.WorkDoneProgressCreateParams{Token: token}, nil)
		if err != nil {
			return
		}
		begin := &protocol.WorkDoneProgressBegin{Kind: "begin", Title: serverName, Message: new(oneLine(message))}
		s.notify(protocol.MethodProgress, &protocol.ProgressParams{Token: token, Value: rawJSON(begin)})
		<-ctx.Done()
		s.notify(protocol.MethodProgress, &protocol.ProgressParams{Token: token, Value: rawJSON(&protocol.WorkDoneProgressEnd{Kind: "end"})})
	})
	return func() {
		timer.Stop()
		cancel()
	}
}
