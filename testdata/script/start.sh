#!/bin/sh
# Makes, in the current folder, the checkout that scenarios and rule examples
# start from: a managed note with a fresh snapshot and a passed run, on a
# branch with one modified and one untracked file.
set -eu

git init --quiet --initial-branch=main
mkdir upload notes
echo '*.log' >.gitignore
echo 'example.com/retry v1.2.0' >go.sum
echo 'test -f upload/client.go' >test.sh
echo 'package upload' >upload/client.go
echo 'package upload // retry' >upload/retry.go
git add --all
git commit --quiet --message 'Stream uploads in chunks'

git switch --quiet --create fix/upload-timeout
echo 'const idleSeconds = 30' >>upload/client.go
echo 'Stall the proxy.' >notes/repro.txt

cat >HANDOFF.md <<'NOTE'
---
handoff: 1
task: upload-timeout
status: active
---

# Upload timeout

## Objective

Abort an upload that has made no progress for 30 seconds.

### Acceptance

- [ ] A slow upload that keeps moving is never aborted.

## Scope

- May change `upload/`.

## Progress

- The idle timer resets on each chunk.

## Next

1. Run the integration suite.
NOTE
handoff-ls run -- sh test.sh 2>/dev/null
