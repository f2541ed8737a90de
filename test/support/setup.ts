import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";

fc.configureGlobal({ seed: 20261225, numRuns: 200 });

// Tests must not see the developer's git config, keys or settings.
for (const name of Object.keys(process.env)) {
  const ours = name.startsWith("CONTEXT_GRAPH_") && name !== "CONTEXT_GRAPH_MODEL_CACHE";
  const forges = /^(GH|GITHUB|GITLAB|GL)_|^CI_SERVER_URL$/.test(name);
  if (
    ours ||
    forges ||
    name.endsWith("_API_KEY") ||
    name.startsWith("NEO4J_") ||
    /^GIT_(DIR|INDEX_FILE|WORK_TREE|AUTHOR|COMMITTER)/.test(name)
  ) {
    delete process.env[name];
  }
}
Object.assign(process.env, {
  // Git for Windows knows this name, and refuses the one that Node.js gives.
  GIT_CONFIG_GLOBAL: "/dev/null",
  GIT_CONFIG_NOSYSTEM: "1",
  CONTEXT_GRAPH_HOME: join(tmpdir(), `context-graph-no-home-${process.pid}`),
  CONTEXT_GRAPH_EXTRACTOR: "rules",
  CONTEXT_GRAPH_EMBEDDINGS: "off",
  // A test whose remote names a real forge must not call it with the token of the developer's `gh`.
  CONTEXT_GRAPH_REQUEST_LIMIT: "0",
});
