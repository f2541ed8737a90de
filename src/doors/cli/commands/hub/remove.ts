import { Args } from "@oclif/core";
import { hubOperations } from "../../../../operations/hub-table.js";
import { BaseCommand } from "../../base.js";

export default class HubRemove extends BaseCommand {
  static override readonly group = "share";
  static override summary = "Take repositories out of the hub. Their own graphs are untouched.";
  static override examples = ["<%= config.bin %> hub remove acme/shop"];
  static override strict = false;
  static override args = {
    repository: Args.string({ description: "Names, clones or git URLs.", required: true, ignoreStdin: true }),
  };

  async run(): Promise<void> {
    const { argv, flags } = await this.parse(HubRemove);
    await this.respondFromHub(
      flags,
      (hub) => hubOperations.remove(hub, argv as string[]),
      ({ removed }) => removed.map((name) => `Removed ${name} from the hub.`),
    );
  }
}
