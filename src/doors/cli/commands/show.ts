import type { ItemDetail } from "../../../engine/read/inspect.js";
import { counted } from "../../../engine/workspace/reporter.js";
import { type Citation, changeOf, type Item, pathsAndGlobs } from "../../../graph/standing.js";
import { hubOperations } from "../../../operations/hub-table.js";
import { operations } from "../../../operations/table.js";
import { BaseCommand, type Lines } from "../base.js";
import { HUB_FLAGS, ID_ARG } from "../flags.js";
import { row } from "../lines/count.js";
import { shortId } from "../lines/item.js";

function sourceLine({ kind, ref, where, by, agent, at, url }: Citation): string {
  return `  ${[kind, ref, where, by && `by ${by}`, agent && `via ${agent}`, at?.slice(0, 10), url].filter(Boolean).join(" ")}`;
}

function detailLines(item: Item & Partial<ItemDetail>): Lines {
  const standing = [
    item.status,
    item.supersededBy && `by ${item.supersededBy}`,
    item.pinned && "(pinned)",
    item.unpublished && "(unpublished)",
  ];
  return [
    item.text,
    "",
    row("Id", item.id),
    row("Category", item.category),
    row("Status", standing.filter(Boolean).join(" ")),
    item.broken && row("Changed", changeOf(item)),
    item.restsOn?.length ? row("Rests on", item.restsOn.join("; ")) : undefined,
    row("Paths", pathsAndGlobs(item).join(", ") || "the whole project"),
    row("Confidence", `${item.confidence.toFixed(2)}, from ${counted(item.observations, "observation")}`),
    item.since &&
      row("Held", `from ${item.since.slice(0, 10)}${item.until ? ` until ${item.until.slice(0, 10)}` : ""}`),
    item.quote && row("Quote", item.quote),
    item.sources.length > 0 && "Sources:",
    ...item.sources.map(sourceLine),
    item.status === "stale" &&
      !item.repository &&
      `\nIf it still holds: context-graph confirm ${shortId(item.id)}`,
  ];
}

export default class Show extends BaseCommand {
  static override readonly group = "read";
  static override summary = "Show one item with its status, evidence and sources.";
  static override examples = ["<%= config.bin %> show 3f9a1c"];
  static override args = ID_ARG;
  static override flags = HUB_FLAGS;

  async run(): Promise<void> {
    const { args, flags } = await this.parse(Show);
    if (flags.hub || flags.repo) {
      const within = { repositories: flags.repo };
      return this.respondFromHub(flags, (hub) => hubOperations.show(hub, args.id, within), detailLines);
    }
    await this.respond(flags, (ws) => operations.show(ws, args.id), detailLines);
  }
}
