#!/usr/bin/env bash
# Installs the committed revision as pre-commit and the GitHub Action do, with nothing built, and has each give a warning.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export CONTEXT_GRAPH_HOME="$work/home" PRE_COMMIT_HOME="$work/pre-commit"

warns() {
  local said
  said=$("$@" 2>&1) || true
  grep -q "hang behind the proxy" <<<"$said" || { printf '%s gave no warning:\n%s\n' "$1" "$said" >&2; exit 1; }
}
commit() { git add -A && git -c user.name=Test -c user.email=test@example.com commit -q "$@"; }
pool() { printf 'export const pool = connect({\n  timeout: 5000,\n%b});\n' "$1" >pool.js; }

git clone -q "$checkout" "$work/source"
git init -q -b main "$work/project"
cd "$work/project"
pool "" && commit -m "Open a pool"
pool "  reuseSockets: false,\n  maxIdleSockets: 0,\n"
commit -m "Fix hangs by not reusing sockets" -m "Reused sockets hang behind the proxy, because it drops idle connections."
pool "" && git add -A

pre-commit validate-manifest "$work/source/.pre-commit-hooks.yaml"
warns pre-commit try-repo "$work/source" context-graph-guard
echo "pre-commit installs the hook, and it warns."

script=$(cd "$checkout" && node -p 'require("yaml").parse(fs.readFileSync("action.yml", "utf8")).runs.steps.find(({ name }) => name?.startsWith("Install")).run')
GITHUB_ACTION_PATH="$work/source" RUNNER_TEMP="$work" GITHUB_PATH="$work/path" bash -eo pipefail -c "$script"
warns "$(cat "$work/path")/context-graph" guard --staged
echo "The action builds the command, and it warns."
