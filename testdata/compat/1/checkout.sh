#!/bin/sh
# Makes, in the current folder, the checkout that the stored note describes.
# The dates are fixed, so its commit has the same ID everywhere.
set -eu
export GIT_AUTHOR_DATE=2026-03-04T09:00:00Z GIT_COMMITTER_DATE=2026-03-04T09:00:00Z

git init --quiet --initial-branch=main
mkdir upload web docs
echo '*.bin' >.gitignore
echo 'example.com/retry v1.2.0' >go.sum
echo 'package upload' >upload/client.go
echo 'package upload // old' >upload/old.go
echo 'export {}' >web/upload.ts
echo 'An earlier note.' >docs/team-handover.md
echo '#!/bin/sh' >test.sh
chmod +x test.sh
git add --all
git commit --quiet --message 'Stream uploads in chunks'

git switch --quiet --create fix/upload-timeout
echo 'const idleSeconds = 30' >>upload/client.go
rm upload/old.go
printf 'Stall\r\nthe proxy.\r\n' >'repro | steps.txt'
printf 'a\000\r\n' >big.bin
