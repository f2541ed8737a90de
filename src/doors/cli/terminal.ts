import type { Reporter } from "../../engine/workspace/reporter.js";

/** Work that ends sooner than this shows no progress. */
const QUIET_MS = 700;
const REDRAW_MS = 100;
const LOG_EVERY_MS = 5000;
const BAR_WIDTH = 24;

/** Text from a repository must not be able to drive the terminal. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, "");
}

/** Whether a person is there to read a question and answer it. */
export function isAttended(): boolean {
  return [process.stdin, process.stdout, process.stderr].every(({ isTTY }) => isTTY) && !process.env.CI;
}

/**
 * Gives the line that was typed over `typed`, or nothing after Ctrl-C or Ctrl-D.
 *
 * @param interruptible Whether Ctrl-C ends the command.
 */
export async function ask(question: string, typed = "", interruptible = false): Promise<string | undefined> {
  const { createInterface } = await import("node:readline/promises");
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const closed = new Promise<undefined>((resolve) => terminal.once("close", () => resolve(undefined)));
  // While it reads a line, Ctrl-C is only a key.
  if (interruptible) terminal.once("SIGINT", () => process.stderr.write("\n", () => process.exit(130)));
  try {
    const answer = terminal.question(question).catch(() => undefined);
    terminal.write(typed);
    const line = await Promise.race([answer, closed]);
    if (line === undefined) process.stderr.write("\n");
    return line?.trim();
  } finally {
    terminal.close();
  }
}

/** Reports on stderr: a progress bar on a terminal, plain lines anywhere else. */
export function terminalReporter(verbose: boolean): Reporter {
  const { stderr } = process;
  const live = stderr.isTTY && !process.env.CI;
  let task = { name: "", due: 0, shown: false };
  const clear = (): void => {
    if (live && task.shown) stderr.write("\r\x1b[K");
  };
  const line = (text: string): void => {
    clear();
    stderr.write(`${printable(text)}\n`);
  };
  const confirm = async (question: string): Promise<boolean> => {
    clear();
    return /^y/i.test((await ask(`${question} [y/N] `, "", true)) ?? "");
  };
  return {
    info: line,
    warn: (message) => line(`Warning: ${message}`),
    fail(message) {
      line(`Error: ${message}`);
      process.exitCode = 1;
    },
    detail: (message) => (verbose ? line(message) : undefined),
    progress(name, done, total) {
      const now = Date.now();
      if (name !== task.name) {
        clear();
        task = { name, due: now + QUIET_MS, shown: false };
      }
      if (done >= total) {
        if (task.shown && !live) line(`${name}: done`);
        clear();
        task = { name: "", due: 0, shown: false };
      } else if (now >= task.due) {
        const filled = Math.floor((done / total) * BAR_WIDTH);
        if (live)
          stderr.write(`\r\x1b[K${name} [${"#".repeat(filled).padEnd(BAR_WIDTH, ".")}] ${done}/${total}`);
        else line(`${name}: ${done} of ${total}`);
        task = { name, due: now + (live ? REDRAW_MS : LOG_EVERY_MS), shown: true };
      }
    },
    confirm: live && process.stdin.isTTY ? confirm : undefined,
  };
}
