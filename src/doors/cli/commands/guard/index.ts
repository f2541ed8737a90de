import { Args, Flags } from "@oclif/core";
import { unfinishedOperation } from "../../../../git/git-folder.js";
import { operations } from "../../../../operations/table.js";
import { BaseCommand } from "../../base.js";
import { readInput } from "../../input.js";
import { GUARD_FORMATS } from "../../lines/guard-formats.js";

export default class GuardCommand extends BaseCommand {
  static override readonly group = "everyday";
  static override summary = "Name the lessons that a change goes against.";
  static override description =
    "Checks the work tree against HEAD, or against where HEAD left BASE. It reads the history of the changed files and the project's written rules, and needs no model.";
  static override examples = [
    "<%= config.bin %> guard",
    "<%= config.bin %> guard origin/main --strict",
    "git diff | <%= config.bin %> guard --patch -",
  ];
  static override args = {
    base: Args.string({
      description: "The branch or commit that the change starts from.",
      ignoreStdin: true,
    }),
  };
  static override flags = {
    staged: Flags.boolean({ summary: "Check what is staged, in place of the work tree." }),
    patch: Flags.string({ summary: "Check this unified diff; - reads standard input.", helpValue: "FILE" }),
    strict: Flags.boolean({ summary: "Exit with 1 if there is a warning." }),
    format: Flags.option({ options: ["text", "markdown", "github", "gitlab"] as const })({
      summary: "Markdown suits a comment; github gives annotations, and gitlab a Code Quality report.",
      default: "text",
    }),
    committing: Flags.boolean({
      summary: "For a pre-commit hook: print only warnings, and pass over a merge or a revert.",
      dependsOn: ["staged"],
    }),
    warm: Flags.string({ summary: "Only index these files' history.", multiple: true, hidden: true }),
  };

  async run(): Promise<void> {
    const { args, flags } = await this.parse(GuardCommand);
    const { staged, strict, warm, committing } = flags;
    if (warm)
      return this.respond(
        flags,
        (ws) => operations.warmGuard(ws, warm),
        () => [],
      );
    const patch =
      flags.patch === undefined ? undefined : await readInput(flags.patch, flags.directory, false);
    await this.respond(
      flags,
      async (ws) => {
        // A merge stages other people's changes, and a revert is meant.
        const isPassedOver = committing && /^(merge|revert)$/.test(unfinishedOperation(ws.place.root) ?? "");
        const guarded = isPassedOver
          ? { warnings: [], history: { commits: 0, missing: 0, shallow: false, unfinished: false } }
          : await operations.guard(ws, { base: args.base, staged, patch });
        if (strict && guarded.warnings.length) process.exitCode = 1;
        return guarded;
      },
      (guarded, ws) =>
        committing && !guarded.warnings.length ? [] : GUARD_FORMATS[flags.format](guarded, ws),
    );
  }
}
