//go:build !darwin

package git

// precomposed returns name: only on macOS does git honour core.precomposeUnicode.
func precomposed(name string) string { return name }
