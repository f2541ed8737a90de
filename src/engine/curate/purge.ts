import { isFormatKind } from "../../graph/citation.js";
import { REQUEST_CACHE } from "../../graph/paths.js";
import type { SourceRecord } from "../../graph/records.js";
import { openRequestCache } from "../../replica/open.js";
import { findId } from "../draft/lookup.js";
import { removeCopy } from "../ingest/documents/conversations.js";
import { indexDocuments } from "../ingest/documents/indexing.js";
import { eraseRemoved } from "../ingest/documents/versions.js";
import { forgetLostEdits } from "../publish/lost-edits.js";
import { publish } from "../publish/publish.js";
import { refuseUnfinished } from "../workspace/readiness.js";
import type { Workspace } from "../workspace/workspace.js";
import { purgeEntitiesOf } from "./entity-purge.js";
import { purgeTopicsOf } from "./topic-purge.js";

export interface Purged {
  id: string;
  /** The files that changed or went. */
  files: string[];
}

/** Erases the texts that adapters brought, of which this clone keeps copies that are never committed. */
function eraseLocalCopies(ws: Workspace, sources: readonly SourceRecord[]): void {
  ws.replica.documentIndex.remove(sources.filter(({ type = "document" }) => !isFormatKind(type)));
  const requests = sources.filter(({ type }) => type === "pull-request");
  if (!requests.length || !ws.store.disk.exists(ws.store.path(REQUEST_CACHE))) return;
  const cache = openRequestCache(ws.localDatabase(REQUEST_CACHE));
  try {
    for (const { ref = "" } of requests) cache.erase(Number(ref.slice(1)), ref);
  } finally {
    cache.close();
  }
}

/** Takes an item's text out of every file that we write. It publishes, since the published files hold the text. */
export function purge(ws: Workspace, prefix: string): Promise<Purged> {
  return ws.locked(async () => {
    refuseUnfinished(ws);
    const { graph } = await ws.read();
    const id = await findId(graph, "item", prefix);
    const sources: SourceRecord[] = [];
    for (const observer of await graph.observers(id)) {
      const source = await graph.record<SourceRecord>("source", observer);
      if (source) sources.push(source);
    }
    const copies = sources.flatMap(({ copy = "" }) =>
      /^[\w-]+\.md$/.test(copy) ? ws.store.path(`sources/${copy}`) : [],
    );
    await ws.write(async (draft) => {
      await purgeTopicsOf(draft, id);
      await purgeEntitiesOf(draft, id);
      draft.add({ kind: "item", id, purged: true });
    });
    for (const copy of copies) removeCopy(ws, copy);
    eraseRemoved(ws);
    eraseLocalCopies(ws, sources);
    const { files } = await publish(ws);
    forgetLostEdits(ws, id);
    await indexDocuments(ws);
    ws.replica.scrub();
    ws.report.warn("If the text was ever committed, git history still has it. If it is a secret, rotate it.");
    return { id, files: [...files, ...copies] };
  });
}
