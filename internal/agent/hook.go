// Package agent connects coding agents to their notes: it answers lifecycle
// hooks, keeps receipts of compactions, and installs the hooks and the skill.
package agent
