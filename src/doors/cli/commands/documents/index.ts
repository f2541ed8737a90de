import { counted } from "../../../../engine/workspace/reporter.js";
import { operations } from "../../../../operations/table.js";
import { BaseCommand } from "../../base.js";
import { shortId } from "../../lines/item.js";

export default class Documents extends BaseCommand {
  static override readonly group = "mine";
  static override summary = "List the documents that were uploaded, pasted or ingested from outside.";
  static override examples = ["<%= config.bin %> documents"];

  async run(): Promise<void> {
    const { flags } = await this.parse(Documents);
    await this.respond(
      flags,
      (ws) => operations.storedDocuments(ws),
      ({ documents }) => [
        ...documents.map(
          ({ id, ref, at = "", items }) =>
            `${shortId(id)}  ${at.slice(0, 10)}  ${ref} (${counted(items.length, "item")})`,
        ),
        !documents.length && "No document is stored. Those of the repository are read where they are.",
      ],
    );
  }
}
