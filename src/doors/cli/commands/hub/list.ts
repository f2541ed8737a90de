import { hubOperations } from "../../../../operations/hub-table.js";
import { BaseCommand } from "../../base.js";
import { heldLines } from "../../lines/hub.js";

export default class HubList extends BaseCommand {
  static override readonly group = "share";
  static override summary = "Show what the hub holds of each repository, and how fresh it is.";
  static override examples = ["<%= config.bin %> hub list"];

  async run(): Promise<void> {
    await this.respondFromHub((await this.parse(HubList)).flags, hubOperations.list, heldLines);
  }
}
