import { Args, Flags } from "@oclif/core";
import type { Bundle } from "../../../engine/read/query.js";
import { counted } from "../../../engine/workspace/reporter.js";
import { CATEGORIES } from "../../../graph/records.js";
import { hubOperations } from "../../../operations/hub-table.js";
import { privateOperations } from "../../../operations/private-table.js";
import { operations } from "../../../operations/table.js";
import { ALLOCATIONS } from "../../../retrieve/allocate.js";
import { STRATEGIES } from "../../../retrieve/bundle.js";
import { BaseCommand, type Lines } from "../base.js";
import { HUB_FLAGS } from "../flags.js";

const FILTER = { helpGroup: "FILTER" };

function bundleLines({ prompt, omitted }: Bundle): Lines {
  if (prompt) return [prompt.trimEnd()];
  if (!omitted) return ["Nothing is known about that."];
  return [
    `${counted(omitted, "match", "matches")} found, but none fits. Raise --budget, --max-nodes or --max-chunks.`,
  ];
}

export default class Query extends BaseCommand {
  static override readonly group = "everyday";
  static override summary = "Answer a question with cited facts and passages, within a budget of tokens.";
  static override examples = [
    '<%= config.bin %> query "why not Redis for locking?"',
    '<%= config.bin %> query "what depends on the ledger?" --budget 500',
    '<%= config.bin %> query "how are sessions stored?" --path src/auth --as-of 2024-06',
    '<%= config.bin %> query "has anyone moved off Redis?" --hub',
  ];
  /** The question needs no quotes. */
  static override strict = false;
  static override args = {
    text: Args.string({ description: "The question.", required: true, ignoreStdin: true }),
  };
  static override flags = {
    budget: Flags.integer({ summary: "At most this many tokens. The default is 2000.", helpValue: "TOKENS" }),
    role: Flags.string({ summary: "Take the budget from `roles` in the config.", helpValue: "NAME" }),
    "max-nodes": Flags.integer({
      summary: "At most this many items and entities. The default is 12.",
      helpValue: "N",
    }),
    "max-chunks": Flags.integer({ summary: "At most this many passages. The default is 6.", helpValue: "N" }),
    allocation: Flags.option({
      summary: "How the tiers share the budget. The default is adaptive.",
      options: ALLOCATIONS,
    })(),
    strategy: Flags.option({ summary: "How to search. The default is hybrid.", options: STRATEGIES })(),
    me: Flags.boolean({
      summary: "Blend in your private entries, marked as private.",
      exclusive: ["hub", "repo"],
    }),
    path: Flags.string({ summary: "Only what concerns this file or folder.", helpValue: "PATH", ...FILTER }),
    category: Flags.string({
      summary: `Only items of one of ${CATEGORIES.join(", ")}.`,
      helpValue: "NAME",
      ...FILTER,
    }),
    source: Flags.string({
      summary:
        "Only from `commit`, `pull-request`, `document`, `comment` or `note`, or from one commit, document, folder or agent.",
      helpValue: "SOURCE",
      ...FILTER,
    }),
    since: Flags.string({ summary: "Only from this year, month or day on.", helpValue: "DATE", ...FILTER }),
    until: Flags.string({
      summary: "Only up to the end of this year, month or day.",
      helpValue: "DATE",
      ...FILTER,
    }),
    "as-of": Flags.string({ summary: "Answer with what held on this date.", helpValue: "DATE", ...FILTER }),
    at: Flags.string({
      summary: "Answer with what the graph knew at this commit.",
      helpValue: "REF",
      ...FILTER,
    }),
    ...HUB_FLAGS,
  };

  async run(): Promise<void> {
    const { argv, flags } = await this.parse(Query);
    const text = argv.join(" ");
    const options = {
      ...flags,
      maxNodes: flags["max-nodes"],
      maxChunks: flags["max-chunks"],
      asOf: flags["as-of"],
    };
    if (flags.hub || flags.repo) {
      const within = { ...options, repositories: flags.repo };
      return this.respondFromHub(flags, (hub) => hubOperations.query(hub, text, within), bundleLines);
    }
    const answer = flags.me ? privateOperations.query : operations.query;
    await this.respond(flags, (ws) => answer(ws, text, options), bundleLines);
  }
}
