package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"syscall"

	"github.com/bmatcuk/doublestar/v4"
	"go.yaml.in/yaml/v3"

	"handoff-ls/diagnostics"
	"handoff-ls/internal/disk"
	"handoff-ls/parser"
)

const (
	configName     = notesDir + "/config.yaml"
	maxConfigBytes = 64 << 10
)

// Config is the content of .handoff/config.yaml.
type Config struct {
	diagnostics.Config
	Notes, Exclude []string // globs
	Aliases        map[parser.Part][]string
}

// A ConfigError is a mistake in the configuration.
type ConfigError struct {
	Line    int // from 1; 0 if unknown
	Message string
}

func (e *ConfigError) Error() string {
	if e.Line == 0 {
		return configName + ": " + e.Message
	}
	return fmt.Sprintf("%s:%d: %s", configName, e.Line, e.Message)
}

func mistake(at *yaml.Node, format string, args ...any) error {
	return &ConfigError{at.Line, fmt.Sprintf(format, args...)}
}

func readConfig(root string) (Config, error) {
	data, err := disk.Read(root, configName, maxConfigBytes)
	if isAbsent(err) {
		return Config{}, nil
	}
	if err != nil {
		return Config{}, err
	}
	var file yaml.Node
	if err := yaml.Unmarshal(data, &file); err != nil {
		return Config{}, &ConfigError{Message: strings.TrimPrefix(err.Error(), "yaml: ")}
	}
	var c Config
	if len(file.Content) > 0 {
		if err := eachKey(file.Content[0], c.set); err != nil {
			return Config{}, err
		}
	}
	return c, nil
}

// isAbsent reports whether an error says that there is no such file.
func isAbsent(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}

func (c *Config) set(key, value *yaml.Node) error {
	switch key.Value {
	case "notes":
		return eachItem(value, globInto(&c.Notes))
	case "exclude":
		return eachItem(value, globInto(&c.Exclude))
	case "required":
		c.Required = []parser.Part{}
		return eachItem(value, func(item *yaml.Node) error {
			part, err := partNamed(item)
			c.Required = append(c.Required, part)
			return err
		})
	case "aliases":
		c.Aliases = map[parser.Part][]string{}
		return eachKey(value, c.setAliases)
	case "rules":
		c.Severities = map[string]diagnostics.Severity{}
		return eachKey(value, c.setRule)
	}
	return mistake(key, "unknown key %q: want notes, exclude, required, aliases or rules", key.Value)
}

func (c *Config) setAliases(key, value *yaml.Node) error {
	part, err := partNamed(key)
	if err != nil {
		return err
	}
	return eachItem(value, func(item *yaml.Node) error {
		c.Aliases[part] = append(c.Aliases[part], item.Value)
		return nil
	})
}

func (c *Config) setRule(key, value *yaml.Node) error {
	if !slices.ContainsFunc(diagnostics.Rules(), func(r diagnostics.Rule) bool { return r.Name == key.Value }) {
		return mistake(key, "unknown rule %q: `handoff-ls rules` lists them", key.Value)
	}
	severity, err := diagnostics.ParseSeverity(value.Value)
	if err != nil {
		return mistake(value, "%s: %v", key.Value, err)
	}
	c.Severities[key.Value] = severity
	return nil
}

func partNamed(n *yaml.Node) (parser.Part, error) {
	part, ok := parser.PartNamed(n.Value)
	if !ok {
		return "", mistake(n, "unknown part %q: want objective, scope, source, progress, evidence, next or an optional part such as dead-ends", n.Value)
	}
	return part, nil
}

func globInto(globs *[]string) func(*yaml.Node) error {
	return func(item *yaml.Node) error {
		if !doublestar.ValidatePattern(item.Value) {
			return mistake(item, "%q is not a valid glob", item.Value)
		}
		*globs = append(*globs, strings.Trim(strings.TrimPrefix(item.Value, "./"), "/"))
		return nil
	}
}

func eachKey(n *yaml.Node, f func(key, value *yaml.Node) error) error {
	if n.Kind != yaml.MappingNode && n.Tag != "!!null" {
		return mistake(n, "want `key: value` lines here")
	}
	for i := 0; i+1 < len(n.Content); i += 2 {
		if err := f(n.Content[i], n.Content[i+1]); err != nil {
			return err
		}
	}
	return nil
}

// eachItem takes a lone value for a list of one. Aliases are not expanded.
func eachItem(n *yaml.Node, f func(*yaml.Node) error) error {
	items := n.Content
	if n.Kind != yaml.SequenceNode && n.Tag != "!!null" {
		items = []*yaml.Node{n}
	}
	for _, item := range items {
		if item.Kind != yaml.ScalarNode {
			return mistake(item, "want a list of plain values here")
		}
		if err := f(item); err != nil {
			return err
		}
	}
	return nil
}

// matchesAny reports whether a glob matches a name or a folder above it.
func matchesAny(globs []string, name string) bool {
	return slices.ContainsFunc(globs, func(glob string) bool {
		return doublestar.MatchUnvalidated(glob, name) || doublestar.MatchUnvalidated(glob+"/**", name)
	})
}
