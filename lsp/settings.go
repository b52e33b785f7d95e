package lsp

import (
	"encoding/json"
	"fmt"
	"os"

	"go.lsp.dev/protocol"
)

type settings struct {
	closedNotes  bool
	gitProgram   bool
	gitForbidden bool // for good: later settings may come from an untrusted workspace
}

func initialSettings(options []byte) (settings, error) {
	s := settings{closedNotes: true, gitProgram: true}
	err := s.update(options)
	if !s.gitProgram || os.Getenv("HANDOFF_NO_GIT_PROGRAM") == "1" {
		s.gitProgram, s.gitForbidden = false, true
	}
	return s, err
}

// update takes the settings that raw gives, bare or under "handoff". One bad
// value does not cost the others.
func (s *settings) update(raw []byte) (err error) {
	var values map[string]json.RawMessage
	if json.Unmarshal(raw, &values) != nil {
		return nil // absent, or Lua's empty table
	}
	if nested, ok := values["handoff"]; ok {
		_ = json.Unmarshal(nested, &values) // merges, unless it is no object
	}
	for name, setting := range map[string]*bool{"closedNotes": &s.closedNotes, "gitProgram": &s.gitProgram} {
		if value, ok := values[name]; ok && json.Unmarshal(value, setting) != nil {
			err = fmt.Errorf("the setting %s must be true or false", name)
		}
	}
	s.gitProgram = s.gitProgram && !s.gitForbidden
	return err
}

func (s *server) didChangeConfiguration(params *protocol.DidChangeConfigurationParams) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	old := s.settings
	err := s.settings.update(params.Settings)
	if s.settings == old {
		return err
	}
	if s.settings.gitProgram != old.gitProgram {
		// A checkout's options are fixed, so let everyone move to new ones.
		clear(s.checkouts)
	}
	for _, n := range s.closed {
		s.touch(n.uri)
	}
	s.relocate()
	return err
}
