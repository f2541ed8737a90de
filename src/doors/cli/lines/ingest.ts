import type { Namesake } from "../../../engine/ingest/documents/copies.js";
import type { Gathered } from "../../../engine/ingest/gather.js";
import type { Ingested } from "../../../engine/ingest/ingest-documents.js";
import { counted } from "../../../engine/workspace/reporter.js";
import type { Lines } from "../base.js";
import { shortId } from "./item.js";
import { gatheredLines } from "./sync.js";

function namesakeLine({ id, ref, at = "", replaced }: Namesake): string {
  const earlier = `${ref} of ${at.slice(0, 10)}`;
  return replaced
    ? `It replaces ${earlier}. To keep that too: context-graph documents restore ${shortId(id)}`
    : `${earlier} is kept too, as another document of that name. \`context-graph documents\` lists both.`;
}

export function ingestedLines(result: Gathered | Ingested): Lines {
  const lines = gatheredLines(result);
  const failures = "failed" in result ? result.failed.length : 0;
  const failed = failures > 0 && `${counted(failures, "file")} could not be read.`;
  if (!lines.some(Boolean)) return [failed || "Nothing new."];
  const next =
    result.items.length > 0
      ? "`context-graph sync` publishes them."
      : result.documents > 0 && "`context-graph query` searches all the text.";
  const namesakes = ("namesakes" in result && result.namesakes) || [];
  return [...lines, ...namesakes.map(namesakeLine), failed, next];
}
