import type { Held } from "../../../engine/hub/inspect.js";
import type { HubSynced } from "../../../engine/hub/manage.js";
import { counted } from "../../../engine/workspace/reporter.js";
import type { Lines } from "../base.js";

const shortSha = ({ commit = "" }: Held): string => commit.slice(0, 7);

function outcomeLine(each: HubSynced["repositories"][number]): string {
  const { name, outcome, from, branch, items, passages, graph } = each;
  const state = `${branch} at ${shortSha(each)}`;
  if (outcome === "unchanged") return `${name}: up to date with ${from} (${state}).`;
  if (outcome === "behind")
    return `${name}: left as it is. The hub has ${state}, which ${from} lacks. If history was rewritten, sync from its URL.`;
  const mined = graph === "mined" ? " It has no graph, so its items were mined by rules." : "";
  return `${name}: ${outcome} from ${from} (${state}), with ${counted(items, "item")} and ${counted(passages, "passage")}.${mined}`;
}

export function syncedLines({ repositories, failed }: HubSynced): Lines {
  if (!repositories.length && !failed.length) return [EMPTY];
  return [
    ...repositories.map(outcomeLine),
    failed.length && repositories.length && `Failed: ${failed.map(({ name }) => name).join(", ")}.`,
  ];
}

const EMPTY = "The hub has no repository yet. `context-graph hub add FOLDER-OR-URL` adds one.";

export function heldLines({ repositories }: { repositories: Held[] }): Lines {
  if (!repositories.length) return [EMPTY];
  const rows = [
    ["REPOSITORY", "BRANCH", "COMMIT", "COMMITTED", "SYNCED (UTC)", "GRAPH", "ITEMS", "PASSAGES", "EMBEDDED"],
    ...repositories.map((each) => [
      each.name,
      each.branch ?? "",
      shortSha(each),
      each.committedAt?.slice(0, 10) ?? "",
      each.syncedAt?.slice(0, 16).replace("T", " ") ?? "",
      each.graph ?? "",
      String(each.items),
      String(each.passages),
      `${Math.floor((100 * each.embedded) / (each.texts || 1))}%`,
    ]),
  ];
  const widths = rows[0]?.map((_, at) => Math.max(...rows.map((row) => row[at]?.length ?? 0))) ?? [];
  return rows.map((row) =>
    row
      .map((cell, at) => cell.padEnd(widths[at] ?? 0))
      .join("  ")
      .trimEnd(),
  );
}
