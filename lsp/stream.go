package lsp

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"sync"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"handoff-ls/internal/lazyregexp"
)

const maxMessage = 32 << 20 // bytes

var errTooLarge = fmt.Errorf("over the limit of %d MiB for a protocol message", maxMessage>>20)

// A stream frames messages. Unlike the library's, it answers a bad message and
// reads on, and it never holds more than maxMessage.
type stream struct {
	in          *bufio.Reader
	inputEnded  func(cause error)
	outputEnded func(cause error)
	skipped     func(uri.URI) // a message about this document was too large

	writing sync.Mutex
	out     io.Writer
}

func newStream(in io.Reader, out io.Writer) *stream {
	return &stream{in: bufio.NewReaderSize(in, 64<<10), out: out}
}

// Read returns the next well-formed message, which owns its bytes.
func (s *stream) Read(ctx context.Context) (jsonrpc2.Message, int64, error) {
	for {
		message, err := s.next(ctx)
		if errors.Is(err, io.ErrUnexpectedEOF) {
			err = io.EOF
		}
		if err != nil {
			s.inputEnded(err)
		}
		if message != nil || err != nil {
			return message, 0, err
		}
	}
}

// next reads one frame. It returns no message if it has refused the frame.
func (s *stream) next(ctx context.Context) (jsonrpc2.Message, error) {
	length, err := s.header()
	switch {
	case err != nil:
		return nil, err
	case length < 0:
		return nil, s.refuse(ctx, jsonrpc2.ID{}, jsonrpc2.ParseError, "the header has no valid Content-Length")
	case length > maxMessage:
		return nil, s.skip(ctx, length)
	}
	body := make([]byte, length)
	if _, err := io.ReadFull(s.in, body); err != nil {
		return nil, err
	}
	message, err := jsonrpc2.DecodeMessage(body)
	switch {
	case err == nil:
		return message, nil
	case !json.Valid(body):
		return nil, s.refuse(ctx, jsonrpc2.ID{}, jsonrpc2.ParseError, "the message is not valid JSON")
	}
	var envelope struct{ ID, Method json.RawMessage }
	if json.Unmarshal(body, &envelope) != nil || envelope.Method == nil {
		envelope.ID = nil // it may be the ID of a request of ours
	}
	return nil, s.refuse(ctx, parseID(envelope.ID), jsonrpc2.InvalidRequest, "the message is not a JSON-RPC 2.0 request")
}

// header reads up to an empty line, and returns the content's length or -1.
// The field may follow anything on its line, such as the body of a frame
// whose length was wrong: that is how the stream gets back in step.
func (s *stream) header() (int64, error) {
	const field = "content-length:"
	length, started := int64(-1), false
	for {
		line, err := s.lineEnd()
		if err != nil {
			return 0, err
		}
		line = bytes.ToLower(bytes.TrimSpace(line))
		if len(line) == 0 && started {
			return length, nil
		}
		started = len(line) > 0
		if i := bytes.LastIndex(line, []byte(field)); i >= 0 {
			digits := string(bytes.TrimSpace(line[i+len(field):]))
			if length, err = strconv.ParseInt(digits, 10, 64); err != nil {
				length = -1
			}
		}
	}
}

// lineEnd reads a line of any length and returns its last bytes.
func (s *stream) lineEnd() (line []byte, err error) {
	for {
		chunk, err := s.in.ReadSlice('\n')
		line = appendTail(line, chunk)
		if !errors.Is(err, bufio.ErrBufferFull) {
			return line, err
		}
	}
}

// edge is how many bytes are kept from either end of what is too long to keep.
const edge = 8 << 10

func appendTail(tail, more []byte) []byte {
	tail = append(tail, more[max(0, len(more)-edge):]...)
	return tail[max(0, len(tail)-edge):]
}

// Within a JSON string quotes are escaped, so these match real members only.
var (
	idMember  = lazyregexp.New(`"id"\s*:\s*(-?\d+|"(?:[^"\\]|\\.)*")`)
	uriMember = lazyregexp.New(`"uri"\s*:\s*("(?:[^"\\]|\\.)*")`)
)

// skip refuses a message before its body arrives, and then discards the body.
// Its two ends tell which request is waiting and which document is affected.
func (s *stream) skip(ctx context.Context, length int64) error {
	reason := fmt.Sprintf("%d bytes is %v", length, errTooLarge)
	if err := s.refuse(ctx, jsonrpc2.ID{}, jsonrpc2.InvalidRequest, reason); err != nil {
		return err
	}
	ends := make([]byte, 2*edge)
	if _, err := io.ReadFull(s.in, ends[:edge]); err != nil {
		return err
	}
	if _, err := io.CopyN(io.Discard, s.in, length-2*edge); err != nil {
		return err
	}
	if _, err := io.ReadFull(s.in, ends[edge:]); err != nil {
		return err
	}
	if match := idMember().FindSubmatch(ends); match != nil {
		if !bytes.Contains(ends, []byte(`"method"`)) {
			return nil // a response
		}
		return s.refuse(ctx, parseID(match[1]), jsonrpc2.InvalidRequest, reason)
	}
	var document uri.URI
	if match := uriMember().FindSubmatch(ends); match != nil && json.Unmarshal(match[1], &document) == nil {
		s.skipped(document)
	}
	return nil
}

// parseID returns the null ID unless raw is an integer or a string.
func parseID(raw []byte) jsonrpc2.ID {
	if number, err := strconv.ParseInt(string(raw), 10, 64); err == nil {
		return jsonrpc2.NewNumberID(number)
	}
	var text *string
	if json.Unmarshal(raw, &text) == nil && text != nil {
		return jsonrpc2.NewStringID(*text)
	}
	return jsonrpc2.ID{}
}

func (s *stream) refuse(ctx context.Context, id jsonrpc2.ID, code jsonrpc2.Code, reason string) error {
	_, err := s.Write(ctx, jsonrpc2.NewResponse(id, nil, jsonrpc2.NewError(code, reason)))
	return err
}

// Write sends one message in one write.
func (s *stream) Write(_ context.Context, message jsonrpc2.Message) (int64, error) {
	body := jsonrpc2.AppendMessage(nil, message)
	frame := fmt.Appendf(nil, "Content-Length: %d\r\n\r\n%s", len(body), body)
	s.writing.Lock()
	defer s.writing.Unlock()
	n, err := s.out.Write(frame)
	if err != nil {
		s.outputEnded(io.EOF)
	}
	return int64(n), err
}

// Close does nothing: the caller of Serve owns both ends.
func (*stream) Close() error { return nil }

// codec encodes payloads as the protocol package's unions require.
type codec struct{}

func (codec) Marshal(v any) ([]byte, error)      { return protocol.Marshal(v) }
func (codec) Unmarshal(data []byte, v any) error { return protocol.Unmarshal(data, v) }

// rawJSON encodes a value of our own for a field of any type.
func rawJSON(v any) protocol.LSPAny {
	data, err := protocol.Marshal(v)
	if err != nil {
		panic(err) // our values are plain data
	}
	return data
}
