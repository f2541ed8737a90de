#!/usr/bin/env bash
# Installs the package in each way that docs/install.md gives, with no compiler in reach, and runs a first
# `sync` and `guard`. Usage: test/install/check.sh [TARBALL], after `npm ci`.
# With no tarball it packs the checkout on Node.js 20, so that the tarball has a SQLite for that too.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/../.." && pwd)
tools=$("$checkout/test/install/tools.sh")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
url="git+file://$checkout#$(git -C "$checkout" rev-parse HEAD)"
export CONTEXT_GRAPH_HOME="$work/home" CONTEXT_GRAPH_EXTRACTOR=rules CONTEXT_GRAPH_EMBEDDINGS=off
export npm_config_audit=false npm_config_fund=false npm_config_loglevel=error npm_config_prefer_offline=true

mkdir "$work/basics"
for program in awk basename bash cat cp cut dirname env git grep ln mkdir mv rm sed sh tr uname; do
  ln -s "$(command -v "$program")" "$work/basics/"
done

expect() {
  grep -q -- "$1" <<<"$2" || { printf 'Expected "%s" in:\n%s\n' "$1" "$2" >&2; exit 1; }
}

# use NODE MANAGER: only those two, the basics and this case's install are on the PATH.
use() {
  mkdir -p "$here/$1" && ln -sf "$tools/$1/bin/node" "$here/$1/node"
  PATH="$here/bin:$here/$1:$tools/$2/node_modules/.bin:$work/basics"
  # From a git URL, pnpm builds with the npm that comes with Node.js.
  [[ $2 != pnpm* ]] || PATH="$PATH:$tools/npm11/node_modules/.bin"
}

commit() {
  git add -A && git -c user.name=Test -c user.email=test@example.com commit -q "$@"
}

# first_run COMMAND…
first_run() {
  git init -q -b main .
  mkdir -p queue && echo node_modules >.gitignore
  echo 'export const queue = connectRedis(redisUrl);' >queue/worker.ts && commit -m "Add a queue"
  echo 'export const queue = openPostgresQueue(pool);' >queue/worker.ts
  commit -m "Keep jobs in PostgreSQL" \
    -m "Decision: jobs are queued in PostgreSQL rather than Redis, because a job must commit with the row it is about."
  "$@" sync >/dev/null 2>"$here/said" || { cat "$here/said" >&2; exit 1; }
  expect "rather than Redis" "$(cat .context-graph/graph.jsonl)"
  echo 'export const queue = connectRedis(redisUrl);' >queue/worker.ts
  expect "queue/worker.ts:1: .*" "$("$@" guard)"
  git checkout -q queue
}

npm_global() {
  npm install --global --prefix "$here" "$@" >/dev/null
  first_run context-graph
}

pnpm_global() {
  # pnpm 10 puts commands in PNPM_HOME, and later ones in its bin.
  PNPM_HOME="$here" PATH="$PATH:$here" pnpm add --global --silent "$@"
  PATH="$PATH:$here" first_run context-graph
}

with_npx() {
  # npx keeps what it installs in npm's cache.
  first_run env npm_config_cache="$here/cache" npx --yes --package "$@" context-graph
}

# One install and one replica, as after `nvm use`.
on_each_node() {
  npm_global "$1"
  for node in node24 node22 node20; do
    use "$node" npm11
    expect "rather than Redis" "$(context-graph query "Why not Redis for jobs?")"
  done
}

by_meaning() {
  local question="Which database holds background tasks?"
  export CONTEXT_GRAPH_EMBEDDINGS=local CONTEXT_GRAPH_MODEL_CACHE="$here/models"
  pnpm_global "$1"
  expect "context-graph index" "$(cat "$here/said")"
  context-graph index >/dev/null
  # The question shares no word with the commit, so only the real embedding model can answer it.
  expect "rather than Redis" "$(context-graph query --strategy semantic "$question")"
}

as_library() {
  echo '{"type": "module"}' >package.json
  npm install --save-dev "$1" >/dev/null
  first_run npx --no context-graph
  cp "$checkout/test/install/example.ts" .
  "$checkout/node_modules/.bin/tsc" --strict --module nodenext --target es2022 example.ts
  local output
  output=$(node example.js)
  expect "approved by a second person" "$output"
  expect "Billing needs Ledger" "$output"
}

# The one corner that cannot work: it must say what to do, and doing that must work.
without_sqlite() {
  # better-sqlite3 then downloads nothing, as where GitHub is blocked.
  export npm_config_build_from_source=true
  npm install --global --prefix "$here" --cache "$here/cache" --install-links --allow-git=root "$1" >/dev/null
  expect "Use Node.js 22.14 or later" "$(git init -q && context-graph sync 2>&1)"
  use node22 npm11
  first_run context-graph
}

# check NODE MANAGER WAY ARGUMENT…
check() {
  local began=$SECONDS
  here=$(mktemp -d "$work/case-XXXX")
  (
    mkdir "$here/project" && cd "$here/project"
    use "$1" "$2"
    "${@:3}"
  )
  echo "ok: $1, $2, $3, from $([[ $* = *git+* ]] && echo git || echo the tarball) ($((SECONDS - began)) s)"
}

if [ $# -gt 0 ]; then
  tarball=$(realpath "$1")
else
  tarball="$work/$(cd "$work" && PATH="$tools/node20/bin:$PATH" npm pack --silent "$checkout" | tail -1)"
fi

# npm 12 needs Node.js 22 or later.
check node20 npm10 on_each_node "$tarball"
check node22 npm11 as_library "$tarball"
check node24 npm12 npm_global "$tarball"
check node20 npm11 with_npx "$tarball"
check node24 npm12 with_npx "$tarball"
check node20 pnpm10 pnpm_global "$tarball"
check node24 pnpm12 by_meaning "$tarball"
check node20 npm11 without_sqlite "$url"
check node22 npm10 npm_global --install-links --allow-git=root "$url"
check node24 npm12 npm_global --install-links --allow-git=root "$url"
check node22 pnpm10 pnpm_global "--allow-build=context-graph-engine@$url" "$url"
check node24 npm10 with_npx "$url" --allow-git=root
