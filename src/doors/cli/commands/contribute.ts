import { Args, Flags } from "@oclif/core";
import type { Contributed, Contribution, Note } from "../../../engine/curate/contribute.js";
import { parseNoteLines } from "../../../engine/curate/note-lines.js";
import type { ModelPass } from "../../../engine/ingest/model/pass.js";
import { counted } from "../../../engine/workspace/reporter.js";
import type { Workspace } from "../../../engine/workspace/workspace.js";
import { UserError } from "../../../errors.js";
import { CATEGORIES } from "../../../graph/records.js";
import { operations } from "../../../operations/table.js";
import { BaseCommand, type Lines } from "../base.js";
import { REPEATABLE } from "../flags.js";
import { readInput } from "../input.js";
import { commitHint, shortId } from "../lines/item.js";
import { MODEL_FLAGS } from "../model-flags.js";

function conflictLines({ id, conflicts = [] }: Contribution): string[] {
  if (!conflicts.length) return [];
  return [
    ...conflicts.map(
      (other) =>
        `${shortId(id)} differs in ${other.differences.join(" and ")} from ${shortId(other.id)}: ${other.text}`,
    ),
    "Both are kept. `context-graph conflicts` shows how to settle it.",
  ];
}

function outcomeLine({ id, outcome, paraphrases, spelling, wording, correction }: Contribution): string {
  if (outcome === "purged")
    return `That text is item ${shortId(id)}, which was purged, so it was not stored.`;
  if (outcome === "corrected")
    return `Not stored: item ${shortId(id)} said that, and was corrected to: ${correction}\nTo change it back: context-graph edit ${shortId(id)} --text TEXT`;
  if (outcome === "added") return `Added ${shortId(id)}.`;
  if (outcome === "reinforced" && paraphrases)
    return `Reinforced ${shortId(id)}, which says the same: ${paraphrases}\nIf yours says something else, add it with --distinct.`;
  if (outcome === "reinforced" && spelling)
    return `Reinforced ${shortId(id)}, which differs only in letter case: ${spelling}\nIf that matters, put the name in backticks, or run: context-graph edit ${shortId(id)} --text TEXT`;
  if (outcome === "reinforced" && wording) return `Reinforced ${shortId(id)}, which now says: ${wording}`;
  if (outcome === "reinforced") return `Reinforced ${shortId(id)}, which says the same.`;
  return `That is item ${shortId(id)}, which was ${outcome} and stays hidden. To bring it back: context-graph restore ${shortId(id)}`;
}

function contributedLines({ items, file, model }: Contributed & { model?: ModelPass }, ws: Workspace): Lines {
  const count = (outcome: string): number => items.filter((item) => item.outcome === outcome).length;
  const notable = items.filter(
    ({ outcome, paraphrases }) =>
      items.length === 1 || paraphrases || !["added", "reinforced"].includes(outcome),
  );
  const total =
    items.length !== 1 && `Added ${counted(count("added"), "item")} and reinforced ${count("reinforced")}.`;
  const pending =
    Boolean(model?.pending) && "The note is stored. `context-graph ingest` lets the model try it again.";
  // What a model adds is a write of its own.
  const written = model && model.calls > model.failed ? ws.store.path("inbox") : file;
  return [
    total,
    ...notable.map(outcomeLine),
    ...items.flatMap(conflictLines),
    pending,
    commitHint(ws, written),
  ];
}

export default class Contribute extends BaseCommand {
  static override readonly group = "everyday";
  static override summary = "Store something that you learned, or reinforce its twin.";
  static override aliases = ["log"];
  static override examples = [
    '<%= config.bin %> contribute "Tokens expire after 15 minutes because the gateway cannot revoke them." --path src/auth',
    '<%= config.bin %> contribute "Tokens now expire after 5 minutes." --supersedes 3f9a1c --agent claude',
    "<%= config.bin %> contribute --from notes.jsonl",
  ];
  static override args = {
    text: Args.string({ description: "One fact, with its reason, or - for stdin.", ignoreStdin: true }),
  };
  static override flags = {
    path: Flags.string({
      summary:
        "A file or folder that it is about, or its code: FILE:LINE, FILE:A-B, FILE#symbol. Repeatable.",
      helpValue: "PATH",
      ...REPEATABLE,
    }),
    agent: Flags.string({ summary: "The agent that learned it.", helpValue: "NAME" }),
    category: Flags.string({
      summary: `One of ${CATEGORIES.join(", ")}. Guessed if not given.`,
      helpValue: "NAME",
    }),
    supersedes: Flags.string({ summary: "The item that it replaces.", helpValue: "ID", exclusive: ["from"] }),
    distinct: Flags.boolean({ summary: "Store it even if it reads as a paraphrase of another item." }),
    from: Flags.string({
      summary: "Read JSON lines {text, paths?, category?} from a file, or - for stdin.",
      helpValue: "FILE",
    }),
    ...MODEL_FLAGS,
  };

  async run(): Promise<void> {
    const { args, flags } = await this.parse(Contribute);
    const { from, path: paths, category, supersedes } = flags;
    if ((args.text === undefined) === (from === undefined)) {
      throw new UserError(
        "Give either the text, in quotes, or --from FILE.",
        "`context-graph contribute --help` has examples.",
      );
    }
    const given: Note[] = from
      ? parseNoteLines(from === "-" ? "stdin" : from, await readInput(from, flags.directory))
      : [{ text: args.text === "-" ? await readInput("-") : (args.text ?? ""), supersedes }];
    const notes = given.map((note) => ({
      ...note,
      paths: note.paths?.length ? note.paths : paths,
      category: note.category ?? category,
      distinct: flags.distinct,
    }));
    await this.respond(
      flags,
      async (ws) => {
        const contributed = await operations.contribute(ws, notes, flags.agent);
        return { ...contributed.items[0], ...contributed };
      },
      contributedLines,
    );
  }
}
