#!/usr/bin/env bash
# Installs the versions of Node.js, npm and pnpm that check.sh tries, once, and prints their folder. It needs micromamba.
set -euo pipefail
tools="${XDG_CACHE_HOME:-$HOME/.cache}/context-graph-install"
for version in 20 22 24; do
  [ -x "$tools/node$version/bin/node" ] || micromamba create -qy -p "$tools/node$version" -c conda-forge "nodejs=$version" >&2
done
for manager in npm@10 npm@11 npm@12 pnpm@10 pnpm@12; do
  folder="$tools/${manager/@/}"
  [ -d "$folder/node_modules/.bin" ] || npm install --prefix "$folder" --no-audit --no-fund --loglevel=error "$manager" >&2
done
echo "$tools"
