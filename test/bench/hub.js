// Loads a hub of many repositories into a scratch PostgreSQL, and compares it with a hub of one and with SQLite.
// Usage: npm run build && node test/bench/hub.js [REPOSITORIES] [queries|recall|update|memory…]
//        node test/bench/hub.js quality QUESTIONS PROJECT [QUESTIONS PROJECT…]
// Each repository has 10,000 items, and there are 100 unless told. BENCH_DIR keeps the loaded hubs between runs, and a
// load that was cut short goes on. `quality` takes what hybrid-quality.js does. Exits 1 if a target is missed.
import { homedir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { NO_POSTGRES, POSTGRES } from "../support/postgres-server.js";

if (!POSTGRES) throw new Error(NO_POSTGRES);
process.env.CONTEXT_GRAPH_MODEL_CACHE ??= join(homedir(), ".cache/context-graph/models");
Object.assign(process.env, { CONTEXT_GRAPH_EXTRACTOR: "rules", CONTEXT_GRAPH_EMBEDDINGS: "local" });

// It needs parts that the library does not export.
const bundle = new URL("../../dist/bench-hub.js", import.meta.url);
await build({
  entryPoints: [fileURLToPath(new URL("hub/main.ts", import.meta.url))],
  outfile: fileURLToPath(bundle),
  bundle: true,
  platform: "node",
  format: "esm",
  packages: "external",
});
await import(bundle);
