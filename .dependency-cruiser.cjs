// The rules of the code's layout, which docs/architecture.md explains.

/** The folders of src from the top down. A folder may import those in its own row and below. */
const LAYERS = [
  ["doors"],
  ["operations"],
  ["engine"],
  ["sources", "private"],
  [
    "extract",
    "evidence",
    "guard",
    "retrieve",
    "explore",
    "topics",
    "duplicates",
    "views",
    "exports",
    "connect",
    "ci",
  ],
  ["replica"],
  ["store", "git", "forge", "models", "settings"],
  ["graph"],
  ["text"],
];
const PURE = [...LAYERS[4], "graph", "text"];
const BACK_ENDS = "^src/replica/(sqlite|postgres)/";
const DATABASE_USERS = ["^src/replica/sqlite/", "^src/store/(lock|sqlite)\\.ts$", "^src/private/store\\.ts$"];

const inFolders = (folders) => `^src/(${folders.join("|")})/`;
const rule = (name, from, to) => ({ name, severity: "error", from, to });
const atRunTime = { dependencyTypesNot: ["type-only"] };

module.exports = {
  forbidden: [
    ...LAYERS.slice(1).map((layer, at) =>
      rule(
        "imports-point-down",
        { path: inFolders(layer) },
        { path: inFolders(LAYERS.slice(0, at + 1).flat()) },
      ),
    ),
    rule(
      "every-folder-has-a-layer",
      { path: "^src/[^/]+/", pathNot: inFolders([...LAYERS.flat(), "page"]) },
      {},
    ),
    rule("no-circles", { path: "^src/" }, { circular: true }),
    rule(
      "pure-folders-touch-no-disk-or-process",
      { path: inFolders(PURE) },
      { dependencyTypes: ["core"], pathNot: "^(node:)?(crypto|path|util|buffer)(/|$)" },
    ),
    rule(
      "pure-folders-call-nothing-that-does",
      { path: inFolders(PURE) },
      { path: [inFolders(LAYERS[6]), BACK_ENDS, "^src/replica/open"], ...atRunTime },
    ),
    rule(
      "sqlite-stays-in-its-place",
      { pathNot: DATABASE_USERS },
      { path: ["better-sqlite3", "^src/store/sqlite"] },
    ),
    rule(
      "postgres-stays-in-its-place",
      { pathNot: "^src/replica/postgres/" },
      { path: "node_modules/pg[/-]" },
    ),
    rule("nothing-bypasses-the-replica-port", { pathNot: ["^src/replica/"] }, { path: BACK_ENDS }),
    rule(
      "the-page-runs-in-a-browser",
      { path: "^src/page/" },
      {
        path: "^src/",
        pathNot: [inFolders(["page", "graph", "text"]), "^src/doors/http/protocol"],
        ...atRunTime,
      },
    ),
  ],
  options: {
    tsPreCompilationDeps: true,
    tsConfig: { fileName: "tsconfig.json" },
    doNotFollow: { path: "node_modules" },
    skipAnalysisNotInRules: true,
  },
};
