import { exec } from "node:child_process";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { oneLine } from "../graph/ids.js";
import { type Completion, type LanguageModel, ModelFailure } from "./language-model.js";

/** What a shell exits with when it cannot run the program. */
const NOT_RUNNABLE = [126, 127];

/** Runs a shell command with the prompt on its stdin, and takes its stdout as the answer. */
export function commandCompleter(command: string): LanguageModel["complete"] {
  return async ({ system, prompt, schema, signal }): Promise<Completion> => {
    // An agent started inside the repository would obey its instruction files and run its hooks.
    const cwd = await mkdtemp(join(tmpdir(), "context-graph-"));
    try {
      const run = promisify(exec)(command, { cwd, signal, maxBuffer: 8 * 1024 * 1024, windowsHide: true });
      // A command that exits without reading is judged by its exit code, not by the broken pipe.
      run.child.stdin?.on("error", () => {});
      run.child.stdin?.end(
        `${system}\n\nJSON Schema of the answer:\n${JSON.stringify(schema)}\n\n${prompt}\n`,
      );
      return { text: (await run).stdout, ended: "done" };
    } catch (error) {
      if (signal.aborted) throw error;
      const { code, stderr, stdout } = error as { code?: number; stderr?: string; stdout?: string };
      throw new ModelFailure(
        NOT_RUNNABLE.includes(code ?? 0) ? "provider" : "request",
        `the command exited with ${code}: ${oneLine(stderr || stdout || "no output").slice(-300)}`,
        "Check that the command in your config answers a prompt on its stdin.",
      );
    } finally {
      // On Windows a stopped shell leaves its program running, which holds the folder.
      await rm(cwd, { recursive: true, force: true }).catch(() => undefined);
    }
  };
}
