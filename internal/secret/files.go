package secret

import (
	"path"
	"slices"
	"strings"
)

// IsCredentialFile reports whether a slash-separated path names a file that
// usually holds credentials. Even the hash of such a file helps to guess them.
func IsCredentialFile(name string) bool {
	name = strings.ToLower(name)
	base, ext := path.Base(name), path.Ext(name)
	for part := range strings.FieldsFuncSeq(base, func(r rune) bool { return r == '.' || r == '-' || r == '_' }) {
		if slices.Contains([]string{"example", "sample", "template", "dist", "defaults", "pub", "public"}, part) {
			return false
		}
	}
	switch ext {
	case ".env", ".pem", ".key", ".p8", ".p12", ".pfx", ".ppk", ".jks", ".keystore", ".kdbx":
		return true
	case ".go", ".js", ".ts", ".py", ".rs", ".md":
		return false
	}
	switch base {
	case ".envrc", ".netrc", "_netrc", ".npmrc", ".pypirc", ".pgpass", ".my.cnf", ".htpasswd", ".git-credentials",
		".dev.vars", ".vault-token", "credentials", "credentials.json", "credentials.toml", "service-account.json",
		"secrets.json", "secrets.yaml", "secrets.yml", "secrets.toml", "kubeconfig":
		return true
	}
	for _, prefix := range []string{".env.", "id_rsa", "id_dsa", "id_ecdsa", "id_ed25519", "client_secret_"} {
		if strings.HasPrefix(base, prefix) {
			return true
		}
	}
	return strings.HasSuffix("/"+name, "/.docker/config.json") || strings.HasSuffix("/"+name, "/.kube/config")
}
