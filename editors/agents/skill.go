// Package agents embeds the skill that "handoff-ls setup" installs.
package agents

import _ "embed"

//go:embed skills/handoff-ls/SKILL.md
var skill string

// Skill returns the text of SKILL.md.
func Skill() string { return skill }
