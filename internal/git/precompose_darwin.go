package git

import "golang.org/x/text/unicode/norm"

// precomposed returns a name as git stores it under core.precomposeUnicode.
func precomposed(name string) string { return norm.NFC.String(name) }
