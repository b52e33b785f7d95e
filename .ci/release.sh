#!/usr/bin/env bash
# Builds a whole release, then installs the program both ways that a user
# would and runs the demo. Needs Linux, git and npm.
set -euo pipefail
cd "$(dirname "$0")/.."
checkout=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
version=0.0.1-ci

fail() {
  echo "release check: $*" >&2
  exit 1
}

# try_demo PROGRAM follows the demo from stale to current, away from the
# checkout and from the user's settings.
try_demo() (
  home=$(mktemp -d "$work/home.XXXXXX")
  cd "$home"
  as_user() { env -i HOME="$home" PATH="$PATH" "$@"; }
  as_user "$1" demo shop >demo.txt
  grep -q '^HANDOFF.md: stale' demo.txt || fail "the demo of $1 found no stale note: $(cat demo.txt)"
  cd shop
  status=0
  as_user "$1" check >/dev/null || status=$?
  [ "$status" = 1 ] || fail "check of a stale note exited $status"
  as_user "$1" run -- sh test.sh >/dev/null
  as_user "$1" check | grep '^HANDOFF.md: current' || fail "a rerun left the note stale"
)

echo "-- vet, compile and pack every target"
go run ./internal/tools/release -version "$version" -out "$work/dist" >/dev/null
cd "$work/dist"
sha256sum --check --strict --quiet SHA256SUMS
for name in {linux,darwin}-{amd64,arm64}.tar.gz windows-{amd64,arm64}.zip {linux,darwin,win32}-{x64,arm64}.vsix; do
  grep -qF "  handoff-ls-$version-$name" SHA256SUMS || fail "no checksum for $name"
done

echo "-- install from the archive"
name=handoff-ls-$version-linux-$(go env GOHOSTARCH)
tar -xzf "$name.tar.gz" -C "$work"
cd "$work/$name"
for file in README.md docs/install.md THIRD-PARTY-NOTICES.txt completions/{_handoff-ls,handoff-ls.{bash,fish,ps1}}; do
  [ -s "$file" ] || fail "the archive lacks $file"
done
bash -n completions/handoff-ls.bash
[ "$(./handoff-ls --version)" = "handoff-ls $version" ] || fail "the version is $(./handoff-ls --version)"
if ldd handoff-ls >/dev/null 2>&1; then
  fail "the program is not static"
fi
for path in "$checkout/cmd" "$(go env GOMODCACHE)" "$(go env GOROOT)/src"; do
  if grep -rlF "$path" .; then
    fail "the archive holds the path $path"
  fi
done
try_demo "$PWD/handoff-ls"

echo "-- install from a clone"
git -c advice.detachedHead=false clone --quiet "file://$checkout" "$work/clone"
(cd "$work/clone" && GOBIN=$work/bin go install ./cmd/handoff-ls)
rm -rf "$work/clone"
try_demo "$work/bin/handoff-ls"
