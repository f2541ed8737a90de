import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { createRequire } from "node:module";
import { constants, getPriority, setPriority } from "node:os";
import { SILENT } from "../../../engine/workspace/reporter.js";
import type { WorkspaceOptions } from "../../../engine/workspace/workspace.js";
import { Refusal } from "../refusal.js";
import { SharedWorkspace } from "../shared-workspace.js";
import { createSideApp } from "./app.js";
import type { Answer, Question, Report } from "./messages.js";

/** Where the server sends work that would hold up its reads. */
export interface Side {
  fetch(request: Request): Promise<Response>;
  close(): Promise<void>;
}

/** For options that hold functions, such as plug-ins, which no other process can be given. */
export function inThisProcess(options: WorkspaceOptions): Side {
  const ws = new SharedWorkspace(options);
  const app = createSideApp(ws);
  return { fetch: async (request) => app.fetch(request), close: async () => ws.close() };
}

/**
 * A process that starts at the first request, and again after it has died. A thread would not do: starting git
 * stops every thread of a process, and the ONNX runtime loads in only one.
 */
export class SideProcess implements Side {
  private child?: ChildProcess;
  private readonly waiting = new Map<number, (answer?: Answer) => void>();
  private asked = 0;

  /** @param yields Whether it gives way to other processes when the processors are busy. */
  constructor(
    private readonly options: WorkspaceOptions,
    private readonly yields = false,
  ) {}

  async fetch(request: Request): Promise<Response> {
    const { url, method, headers } = request;
    const body = request.body ? await request.arrayBuffer() : undefined;
    const question: Question = { id: ++this.asked, url, method, headers: [...headers], body };
    const answer = await new Promise<Answer | undefined>((resolve) => {
      this.waiting.set(question.id, resolve);
      this.child ??= this.start();
      this.child.send(question);
    });
    this.waiting.delete(question.id);
    if (answer) return new Response(answer.body, answer);
    throw new Refusal(
      503,
      "The server's process for this work ended before it answered.",
      "Nothing that was stored is lost. See whether your change is there, then try again.",
    );
  }

  async close(): Promise<void> {
    const { child } = this;
    if (child?.kill()) await once(child, "exit");
  }

  private start(): ChildProcess {
    const { cwd, dbPath, settings, report = SILENT } = this.options;
    const file = createRequire(import.meta.url).resolve("#web-side");
    const child = fork(file, [JSON.stringify({ cwd, dbPath, settings })], {
      execArgv: [],
      serialization: "advanced",
      stdio: ["ignore", "ignore", "inherit", "ipc"],
    });
    if (this.yields && child.pid)
      setPriority(child.pid, Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
    child.on("message", (message: Answer | Report) =>
      "id" in message ? this.waiting.get(message.id)?.(message) : report[message.level](message.text),
    );
    const ended = (): void => {
      if (this.child !== child) return;
      this.child = undefined;
      for (const resolve of this.waiting.values()) resolve();
    };
    return child.on("exit", ended).on("error", ended);
  }
}
