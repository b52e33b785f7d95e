# shellcheck shell=bash
# Installs the pinned programs that the checks need and puts them on PATH.
# Source it from the repository root. Needs micromamba.

tools=${HANDOFF_CI_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/handoff-ls-ci}

# conda_tool NAME VERSION installs a conda-forge package in a folder of its
# own, once, and prints that folder.
conda_tool() {
  local prefix=$tools/$1-$2
  if [ ! -e "$prefix/.installed" ]; then
    if ! command -v micromamba >/dev/null; then
      echo "micromamba is needed to install $1 $2 from conda-forge" >&2
      return 1
    fi
    rm -rf "$prefix"
    micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge "$1=$2" >&2 || return 1
    touch "$prefix/.installed"
  fi
  echo "$prefix"
}

# on_path NAME VERSION links the one program, so that the package's
# dependencies do not shadow the system's.
on_path() {
  local prefix
  prefix=$(conda_tool "$1" "$2") || return 1
  mkdir -p "$tools/bin"
  ln -sf "$prefix/bin/$1" "$tools/bin/$1"
}

on_path golangci-lint 2.12.2
on_path shellcheck 0.11.0
on_path nvim 0.12.2
on_path stylua 2.5.2
export PATH=$tools/bin:$PATH

# Reftable and relative worktrees need a newer git than most systems have.
HANDOFF_TEST_NEW_GIT=$(conda_tool git 2.56.0)/bin/git
export HANDOFF_TEST_NEW_GIT
