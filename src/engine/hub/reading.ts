import { join } from "node:path";
import { HOME } from "../../graph/paths.js";
import { qualified } from "../../graph/qualified.js";
import { type Aftermath, aftermaths } from "../explore/overruled.js";
import { gather } from "../ingest/gather.js";
import { indexHistory } from "../ingest/history.js";
import { makeSearchable } from "../read/searchable.js";
import { withoutBackups } from "../workspace/backup.js";
import type { HubSession } from "../workspace/hub-session.js";
import { projectTree } from "../workspace/project-paths.js";
import { Workspace } from "../workspace/workspace.js";
import type { About } from "./about.js";
import { BRANCH, type Copy } from "./copy.js";

export interface Reading {
  ws: Workspace;
  graph: About["graph"];
  aftermaths: Map<string, Aftermath>;
}

/** These outrank the repository's config, so that it can start no model, command, download or call to a server. */
const SETTINGS = {
  branch: BRANCH,
  extractor: "rules",
  embeddings: "off",
  requestLimit: 0,
  neo4j: false,
} as const;

/** As the hub's reader gives its own rows. */
function qualifiedIn(repository: string, { withdrawn, untold, overruledBy }: Aftermath): Aftermath {
  return {
    withdrawn: withdrawn?.map((id) => qualified(repository, id)),
    untold: untold && {
      ...untold,
      id: qualified(repository, untold.id),
      repository,
      sources: untold.sources.map((source) => ({ ...source, repository })),
    },
    overruledBy: overruledBy && { ...overruledBy, repository },
  };
}

/** Lends `work` all that a commit contributes. With no committed graph, the rules mine one in the copy. */
export async function withReading<T>(
  session: HubSession,
  copy: Copy,
  { name, commit }: { name: string; commit: string },
  work: (reading: Reading) => Promise<T>,
): Promise<T> {
  await copy.checkOut(commit);
  const { report } = session;
  const ws = new Workspace({
    cwd: copy.root,
    dbPath: join(copy.root, HOME, "graph.db"),
    settings: SETTINGS,
    // Its hints are for someone who works in the repository.
    report: { ...report, info: report.detail, confirm: undefined },
  });
  const graph = ws.store.hasGraph() ? "committed" : "mined";
  try {
    return await ws.run(async () => {
      ws.store.prepare();
      await ws.read();
      await indexHistory(ws);
      if (graph === "mined")
        await withoutBackups(async () => gather(ws, await projectTree(ws), { rebalance: false }));
      await ws.read();
      await makeSearchable(ws);
      const known = [...(await aftermaths(ws))].map(([sha, each]) => [sha, qualifiedIn(name, each)] as const);
      return work({ ws, graph, aftermaths: new Map(known) });
    });
  } finally {
    ws.close();
  }
}
