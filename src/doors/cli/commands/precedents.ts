import { Args, Flags } from "@oclif/core";
import type { Precedent } from "../../../engine/explore/precedents.js";
import { CATEGORIES } from "../../../graph/records.js";
import type { Item } from "../../../graph/standing.js";
import { hubOperations } from "../../../operations/hub-table.js";
import { operations } from "../../../operations/table.js";
import { BaseCommand, type Lines } from "../base.js";
import { HUB_FLAGS } from "../flags.js";
import { itemLines, shortId } from "../lines/item.js";

const INDENT = " ".repeat(12);

function ended({ until }: Item): string {
  return `Superseded${until ? ` on ${until.slice(0, 10)}` : ""}`;
}

function fateLines({ item, outcome, successors, warning, overruledBy }: Precedent): string[] {
  if (outcome === "removed") return ["The code that it was about is gone."];
  if (outcome === "holds") return [warning ? `Not superseded, but ${warning}` : "Still holds."];
  if (overruledBy && !successors.length)
    return [`${ended(item)} by commit ${overruledBy.ref.slice(0, 7)}: ${overruledBy.title}`];
  const chain = [item, ...successors];
  const last = chain.at(-1) as Item;
  return [
    ...successors.map((next, at) => `${ended(chain[at] as Item)} by ${shortId(next.id)}: ${next.text}`),
    ...(last.status === "superseded" ? [`${ended(last)}, with no successor on record.`] : []),
  ];
}

/** Another team's commit cannot be looked up in the reader's clone. */
function linkLines({ item, overruledBy }: Precedent): string[] {
  return [item.sources[0], overruledBy].flatMap((source) => (source?.repository && source.url) || []);
}

function precedentLines(result: { precedents: Precedent[] }): Lines {
  const blocks = result.precedents.map((each) =>
    [itemLines(each.item), ...[...fateLines(each), ...linkLines(each)].map((line) => INDENT + line)].join(
      "\n",
    ),
  );
  return [blocks.join("\n\n") || "No precedent. `context-graph query` also searches commits and documents."];
}

export default class Precedents extends BaseCommand {
  static override readonly group = "read";
  static override summary = "Find past decisions like one that you are weighing, and what became of them.";
  static override examples = [
    '<%= config.bin %> precedents "use Redis for job locks"',
    '<%= config.bin %> precedents "cache the results" --path src/search --category decision',
    '<%= config.bin %> precedents "shard the orders table" --hub',
  ];
  static override args = {
    text: Args.string({ description: "The decision, in a sentence.", required: true, ignoreStdin: true }),
  };
  static override flags = {
    path: Flags.string({ summary: "Only what concerns this file or folder.", helpValue: "PATH" }),
    category: Flags.string({ summary: `Only one of ${CATEGORIES.join(", ")}.`, helpValue: "NAME" }),
    limit: Flags.integer({ summary: "List at most this many. The default is 5.", helpValue: "N" }),
    ...HUB_FLAGS,
  };

  async run(): Promise<void> {
    const { args, flags } = await this.parse(Precedents);
    if (flags.hub || flags.repo) {
      const within = { ...flags, repositories: flags.repo };
      return this.respondFromHub(
        flags,
        (hub) => hubOperations.precedents(hub, args.text, within),
        precedentLines,
      );
    }
    await this.respond(flags, (ws) => operations.precedents(ws, args.text, flags), precedentLines);
  }
}
