#!/usr/bin/env bash
# Times the way from nothing to the first `sync`, with an empty npm cache, and gives the size of what is installed.
# Usage: test/bench/install.sh REPOSITORY [WAY…], where a way is `tarball`, `git`, or the commit of an earlier release.
# Times are also given as a share of the first way's. What is committed is installed, with the Node.js on the PATH.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/../.." && pwd)
repository=$(cd "${1:?Name a repository to run on.}" && pwd)
shift
[ $# -gt 0 ] || set -- d6c7f74 git tarball
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export CONTEXT_GRAPH_EXTRACTOR=rules CONTEXT_GRAPH_EMBEDDINGS=off TIMEFORMAT='%R %U %S'
head="git+file://$checkout#$(git -C "$checkout" rev-parse HEAD)"

first_sync() {
  npm install --global --install-links --allow-git=root --cache "$1/cache" --prefix "$1/prefix" "$2"
  CONTEXT_GRAPH_HOME="$1/home" "$1/prefix/bin/context-graph" -C "$1/clone" sync
}

echo "Node.js $(node --version), npm $(npm --version)"
for way in "$@"; do
  here="$work/$way"
  git clone -q "$repository" "$here/clone"
  case $way in
    git) spec=$head ;;
    tarball) spec="$here/$(cd "$here" && npm pack --silent --allow-git=all "$head" | tail -1)" ;;
    *) spec="git+file://$checkout#$(git -C "$checkout" rev-parse "$way")" ;;
  esac
  { time first_sync "$here" "$spec" >"$here/log" 2>&1; } 2>"$here/time" || { cat "$here/log" >&2; exit 1; }
  [ "$way" != tarball ] || cp "$spec" "$here/cache"
  echo "$way $(cat "$here/time") $(du -sm "$here/cache" | cut -f1) $(du -sm "$here/prefix" | cut -f1)"
  rm -rf "$here"
done | awk '{
  if (NR == 1) { wall = $2; cpu = $3 + $4 }
  printf "%-8s %4.0f s (%.2f), processor %4.0f s (%.2f), %4d MB fetched, %4d MB installed\n", $1, $2, $2 / wall, $3 + $4, ($3 + $4) / cpu, $5, $6
  fflush()
}'
