#!/usr/bin/env bash
# Downloads the Neo4j that the tests run, once for each version of pom.xml. It needs Maven and a JDK, 17 or later.
set -euo pipefail
cd "$(dirname "$0")"

jars="${XDG_CACHE_HOME:-$HOME/.cache}/context-graph-neo4j"
cmp -s pom.xml "$jars/pom.xml" && exit 0
rm -rf "$jars"
mvn --batch-mode --quiet dependency:copy-dependencies -DoutputDirectory="$jars"
cp pom.xml "$jars"
