import { Args, Flags } from "@oclif/core";
import { counted } from "../../../engine/workspace/reporter.js";
import type { Entity } from "../../../graph/network.js";
import { ENTITY_TYPES } from "../../../graph/records.js";
import { hubOperations } from "../../../operations/hub-table.js";
import { operations } from "../../../operations/table.js";
import { BaseCommand, type Lines } from "../base.js";
import { HUB_FLAGS } from "../flags.js";
import { shortId } from "../lines/item.js";

const NAMED = 5;

function inRepositories(names: string[]): string {
  const more = names.length > NAMED ? ` and ${names.length - NAMED} more` : "";
  return names.length ? ` in ${names.slice(0, NAMED).join(", ")}${more}` : "";
}

function entityLines({
  entities,
  total,
}: {
  entities: (Entity & { repositories?: string[] })[];
  total: number;
}): Lines {
  return [
    ...entities.map(({ id, name, type, aliases, observations, repositories = [] }) => {
      const facts = [
        type,
        counted(observations, "observation"),
        aliases.length && `also ${aliases.join(", ")}`,
      ];
      return `${shortId(id)}  ${name} (${facts.filter(Boolean).join(", ")})${inRepositories(repositories)}`;
    }),
    !total && "No entities.",
    entities.length < total && `${entities.length} of ${counted(total, "entity", "entities")}.`,
  ];
}

export default class Entities extends BaseCommand {
  static override readonly group = "read";
  static override summary = "List the named things that the graph knows, the most observed first.";
  static override examples = [
    "<%= config.bin %> entities --limit 20",
    "<%= config.bin %> entities postgres",
    "<%= config.bin %> entities --type Person --json",
  ];
  static override args = {
    search: Args.string({ description: "Part of a name or alias.", ignoreStdin: true }),
  };
  static override flags = {
    type: Flags.string({ summary: `One of ${ENTITY_TYPES.join(", ")}.`, helpValue: "NAME" }),
    limit: Flags.integer({ summary: "List at most this many.", helpValue: "N" }),
    ...HUB_FLAGS,
  };

  async run(): Promise<void> {
    const { args, flags } = await this.parse(Entities);
    if (flags.hub || flags.repo) {
      const within = { ...flags, ...args, repositories: flags.repo };
      return this.respondFromHub(flags, (hub) => hubOperations.entities(hub, within), entityLines);
    }
    await this.respond(flags, (ws) => operations.entities(ws, { ...flags, ...args }), entityLines);
  }
}
