import { Command, Flags } from "@oclif/core";
import { HubSession } from "../../engine/workspace/hub-session.js";
import { Workspace, type WorkspaceOptions } from "../../engine/workspace/workspace.js";
import { boundHeap } from "./heap.js";
import type { Group } from "./help.js";
import { modelSettings } from "./model-flags.js";
import { printable, terminalReporter } from "./terminal.js";

export interface CommonFlags {
  json?: boolean;
  verbose?: boolean;
  directory?: string;
  db?: string;
  [flag: string]: unknown;
}

/** Lines of output. Anything but a string is left out, so that a line can be conditional. */
export type Lines = (string | false | 0 | undefined | null)[];

async function print(
  { json }: CommonFlags,
  result: unknown,
  render: () => Lines | Promise<Lines>,
): Promise<void> {
  const lines = json ? [JSON.stringify(result, null, 2)] : await render();
  const text = lines.filter((line) => typeof line === "string").join("\n");
  if (text) process.stdout.write(`${json ? text : printable(text)}\n`);
}

/** A command parses its input, calls one operation and renders the result. */
export abstract class BaseCommand extends Command {
  /** The heading under which `--help` lists it. */
  static readonly group: Group;
  /** Whether it can have the whole graph in memory. */
  static readonly holdsWholeGraph: boolean = false;
  static override baseFlags = {
    json: Flags.boolean({ summary: "Print the result as JSON.", helpGroup: "GLOBAL" }),
    verbose: Flags.boolean({ summary: "Say more about the work.", helpGroup: "GLOBAL" }),
    directory: Flags.string({
      char: "C",
      summary: "Run as if started in this folder.",
      helpValue: "DIR",
      helpGroup: "GLOBAL",
    }),
    db: Flags.string({
      summary: "Use the graph that is kept beside this replica.",
      helpValue: "PATH",
      helpGroup: "GLOBAL",
    }),
  };

  protected workspaceOptions(flags: CommonFlags): WorkspaceOptions {
    const report = terminalReporter(flags.verbose ?? false);
    return { cwd: flags.directory, dbPath: flags.db, settings: modelSettings(flags), report };
  }

  /** Runs an operation, and prints its result on stdout: as JSON, or as the lines that `render` gives. */
  protected async respond<Result>(
    flags: CommonFlags,
    operation: (ws: Workspace) => Promise<Result>,
    render: (result: Result, ws: Workspace) => Lines | Promise<Lines>,
  ): Promise<void> {
    const ws = new Workspace(this.workspaceOptions(flags));
    try {
      const result = await ws.run(async () => {
        if ((this.constructor as typeof BaseCommand).holdsWholeGraph) await boundHeap(ws.store);
        return operation(ws);
      });
      await print(flags, result, () => render(result, ws));
    } finally {
      ws.close();
    }
  }

  protected hubSession(flags: CommonFlags): HubSession {
    return new HubSession(this.workspaceOptions(flags));
  }

  /** As `respond`, for an operation of the hub. */
  protected async respondFromHub<Result>(
    flags: CommonFlags,
    operation: (hub: HubSession) => Promise<Result>,
    render: (result: Result) => Lines,
  ): Promise<void> {
    const hub = this.hubSession(flags);
    try {
      const result = await operation(hub);
      await print(flags, result, () => render(result));
    } finally {
      await hub.close();
    }
  }
}
