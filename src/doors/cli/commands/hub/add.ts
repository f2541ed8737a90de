import { Args, Flags } from "@oclif/core";
import { hubOperations } from "../../../../operations/hub-table.js";
import { BaseCommand } from "../../base.js";
import { FORCE_FLAG } from "../../flags.js";
import { syncedLines } from "../../lines/hub.js";

export default class HubAdd extends BaseCommand {
  static override readonly group = "share";
  static override summary = "Put repositories into the hub, or bring them up to date there.";
  static override description =
    "The hub takes what is committed on the default branch, and never changes a clone. " +
    "A repository with no graph gives its history and documents, and what the rules mine from them.";
  static override examples = [
    "<%= config.bin %> hub add",
    "<%= config.bin %> hub add ~/src/shop git@github.com:acme/billing.git",
    "<%= config.bin %> hub add ../fork --name labs/shop --branch stable",
  ];
  static override strict = false;
  static override args = {
    source: Args.string({ description: "Clones or git URLs. The default is this clone.", ignoreStdin: true }),
  };
  static override flags = {
    name: Flags.string({
      summary: "Its name. The default is its origin's path, such as acme/shop.",
      helpValue: "NAME",
    }),
    branch: Flags.string({ summary: "Follow this branch from now on.", helpValue: "NAME" }),
    ...FORCE_FLAG,
  };

  async run(): Promise<void> {
    const { argv, flags } = await this.parse(HubAdd);
    const { name, branch, force } = flags;
    const sources = argv.length ? (argv as string[]) : ["."];
    await this.respondFromHub(
      flags,
      (hub) => hubOperations.add(hub, sources, { name, branch, force }),
      syncedLines,
    );
  }
}
