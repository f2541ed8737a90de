import { Args, Flags } from "@oclif/core";
import { operations } from "../../../operations/table.js";
import { BaseCommand } from "../base.js";
import { REBALANCE_FLAG } from "../flags.js";
import { readInput } from "../input.js";
import { ingestedLines } from "../lines/ingest.js";
import { MODEL_FLAGS } from "../model-flags.js";

export default class IngestText extends BaseCommand {
  static override readonly group = "mine";
  static override summary = "Store a text that has no file, such as meeting notes, and read it.";
  static override examples = [
    '<%= config.bin %> ingest-text "We decided to keep one region because of the cost." --title "Planning call"',
    '<%= config.bin %> ingest-text --title "Incident review" < review.md',
  ];
  static override args = {
    text: Args.string({
      description: "Markdown or plain text. Standard input if absent or -.",
      ignoreStdin: true,
    }),
  };
  static override flags = {
    title: Flags.string({ summary: "How it is cited.", helpValue: "TITLE" }),
    "same-name": Flags.option({
      options: ["auto", "replace", "keep"] as const,
      summary:
        "Replace or keep a stored text of that title. auto replaces one that this reads as a revision of.",
    })(),
    ...REBALANCE_FLAG,
    ...MODEL_FLAGS,
  };

  async run(): Promise<void> {
    const { args, flags } = await this.parse(IngestText);
    const piped = args.text === "-" || (args.text === undefined && !process.stdin.isTTY);
    const text = piped ? await readInput("-") : (args.text ?? "");
    const options = { ...flags, sameName: flags["same-name"] };
    await this.respond(flags, (ws) => operations.ingestText(ws, text, options), ingestedLines);
  }
}
