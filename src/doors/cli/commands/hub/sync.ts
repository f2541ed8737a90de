import { Args } from "@oclif/core";
import { hubOperations } from "../../../../operations/hub-table.js";
import { BaseCommand } from "../../base.js";
import { FORCE_FLAG } from "../../flags.js";
import { syncedLines } from "../../lines/hub.js";

export default class HubSync extends BaseCommand {
  static override readonly group = "share";
  static override summary = "Bring the hub's repositories up to date.";
  static override description =
    "Each is read from where this machine last read it, or else from its origin. One that fails does not stop the others.";
  static override examples = [
    "<%= config.bin %> hub sync",
    "<%= config.bin %> hub sync acme/shop ../billing",
  ];
  static override strict = false;
  static override args = {
    repository: Args.string({
      description: "Names, clones or git URLs. The default is all.",
      ignoreStdin: true,
    }),
  };
  static override flags = FORCE_FLAG;

  async run(): Promise<void> {
    const { argv, flags } = await this.parse(HubSync);
    await this.respondFromHub(flags, (hub) => hubOperations.sync(hub, argv as string[], flags), syncedLines);
  }
}
