import { operations } from "../../../../operations/table.js";
import { BaseCommand } from "../../base.js";
import { DOCUMENT_ARG } from "../../flags.js";
import { ingestedLines } from "../../lines/ingest.js";

export default class Restore extends BaseCommand {
  static override readonly group = "mine";
  static override summary = "Bring back a document that this clone removed or replaced.";
  static override examples = ["<%= config.bin %> documents restore 3f9a1c"];
  static override args = DOCUMENT_ARG;

  async run(): Promise<void> {
    const { args, flags } = await this.parse(Restore);
    await this.respond(flags, (ws) => operations.restoreDocument(ws, args.document), ingestedLines);
  }
}
