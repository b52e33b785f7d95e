#!/usr/bin/env bash
# Checks the editor plugins, and tests them in the real editors. Installs what it needs.
#
#   .ci/editors.sh [lint] [nvim] [vscode] [screenshot]    default: the first three
set -euo pipefail
cd "$(dirname "$0")/.."
source .ci/tools.sh

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
server=$scratch/bin/handoff-ls

main() {
  [ $# -gt 0 ] || set -- lint nvim vscode
  for part; do
    printf '\n== editors: %s\n' "$part"
    case $part in
    lint) lint ;;
    nvim) test_nvim ;;
    vscode) test_vscode ;;
    screenshot)
      prepare_vscode
      extension run screenshot
      ;;
    *)
      echo "unknown part $part; expected lint, nvim, vscode or screenshot" >&2
      return 2
      ;;
    esac
  done
}

lint() {
  extension run typecheck
  extension run lint
  stylua --check editors/nvim

  local luals runtime
  luals=$(conda_tool lua-language-server 3.17.1)
  runtime=$(nvim --clean --headless -c 'lua io.write(vim.env.VIMRUNTIME)' -c quit)
  VIMRUNTIME=$runtime "$luals/bin/lua-language-server" --check editors/nvim --checklevel Hint \
    --logpath "$scratch/luals" --metapath "$scratch/luals-meta"
}

test_nvim() {
  local marksman
  marksman=$(conda_tool marksman 2025_11_30)
  build_server
  # conda's marksman is a script that expects an activated environment.
  CONDA_PREFIX=$marksman DOTNET_ROOT=$marksman/lib/dotnet DOTNET_CLI_TELEMETRY_OPTOUT=1 \
    XDG_STATE_HOME=$scratch/state PATH=$scratch/bin:$PATH:$marksman/bin \
    nvim --clean -l editors/nvim/test/run.lua
}

test_vscode() {
  local fish zsh pwsh
  fish=$(conda_tool fish 4.6.0)
  zsh=$(conda_tool zsh 5.9)
  pwsh=$(conda_tool powershell 7.6.6)
  prepare_vscode
  PATH=$PATH:$fish/bin:$zsh/bin:$pwsh/bin extension test
}

prepare_vscode() {
  if ! command -v chromium >/dev/null; then
    local root=(env DEBIAN_FRONTEND=noninteractive)
    [ "$(id -u)" = 0 ] || root=(sudo "${root[@]}")
    "${root[@]}" apt-get update -qq
    "${root[@]}" apt-get install -qq -y chromium >/dev/null
  fi
  HANDOFF_TEST_CHROMIUM=$(command -v chromium)
  HANDOFF_TEST_CODE_SERVER=$(conda_tool code-server 4.114.0)
  export HANDOFF_TEST_CHROMIUM HANDOFF_TEST_CODE_SERVER
  export HANDOFF_TEST_SERVER=$server HANDOFF_TEST_VSIX=$scratch/handoff-ls.vsix
  build_server
  extension run package -- --out "$HANDOFF_TEST_VSIX"
}

# The flags are those of the extension's build, so that Go compiles once.
build_server() {
  [ -e "$server" ] || CGO_ENABLED=0 go build -trimpath -o "$server" ./cmd/handoff-ls
}

# extension ARG... runs npm in the extension's folder, after one clean install.
extension() {
  if [ ! -e "$scratch/installed" ]; then
    (cd editors/vscode && npm ci --no-audit --no-fund)
    touch "$scratch/installed"
  fi
  (cd editors/vscode && npm "$@")
}

main "$@"
