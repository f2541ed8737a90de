import { counted } from "../../../../engine/workspace/reporter.js";
import { operations } from "../../../../operations/table.js";
import { BaseCommand } from "../../base.js";
import { DOCUMENT_ARG } from "../../flags.js";
import { shortId } from "../../lines/item.js";

export default class Remove extends BaseCommand {
  static override readonly group = "mine";
  static override summary = "Remove a stored document, with its passages and items.";
  static override examples = ["<%= config.bin %> documents remove spec.pdf"];
  static override args = DOCUMENT_ARG;

  async run(): Promise<void> {
    const { args, flags } = await this.parse(Remove);
    await this.respond(
      flags,
      (ws) => operations.removeDocument(ws, args.document),
      ({ id, ref, items, kept }) => [
        `Removed ${ref} and ${counted(items.length - kept.length, "item")}. To undo: context-graph documents restore ${shortId(id)}`,
        kept.length > 0 &&
          `Kept, as a person or another source stands behind them: ${kept.map(shortId).join(", ")}.`,
        "`context-graph sync` publishes that.",
      ],
    );
  }
}
