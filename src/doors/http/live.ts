import type { WebSocket } from "ws";
import type { Workspace } from "../../engine/workspace/workspace.js";
import { errorMessage, UserError } from "../../errors.js";
import { messageOf } from "./events.js";
import { NEWS_PATH, type News } from "./side/app.js";
import type { Side } from "./side/side.js";

const POLL_MS = 400;
const HURRIED_MS = 30;
/** Looking for changes may take a fifth of the writing process's time at most, however large the graph is. */
const REST_FACTOR = 4;
const PING_MS = 30_000;
const MAX_BACKLOG_BYTES = 128 * 1024 * 1024;

function broadcast(sockets: Iterable<WebSocket>, message: string): void {
  for (const socket of sockets) {
    // One that has stopped reading gets a fresh snapshot when it connects again.
    if (socket.bufferedAmount > MAX_BACKLOG_BYTES) socket.terminate();
    else socket.send(message);
  }
}

/**
 * Tells WebSocket clients what changes, whoever changed it. It polls, and only while someone listens: file
 * watchers miss changes on network and container mounts, and lose a folder that git deletes and makes again.
 */
export class LiveFeed {
  private readonly waiting = new Set<WebSocket>();
  private readonly listening = new Set<WebSocket>();
  private timer?: NodeJS.Timeout;
  private due = Number.POSITIVE_INFINITY;
  private restUntil = 0;
  private turn: Promise<void> = Promise.resolve();

  /** @param side Compares the graphs, which takes seconds for a large one. */
  constructor(
    private readonly ws: Workspace,
    private readonly side: Side,
  ) {}

  join(socket: WebSocket): void {
    let answered = true;
    // Pings also keep a proxy from closing a quiet connection.
    const pings = setInterval(() => {
      if (!answered) return socket.terminate();
      answered = false;
      socket.ping();
    }, PING_MS);
    socket.on("pong", () => {
      answered = true;
    });
    socket.on("close", () => {
      clearInterval(pings);
      this.waiting.delete(socket);
      this.listening.delete(socket);
    });
    this.waiting.add(socket);
    this.lookIn(0);
  }

  /** Looks soon, since the files have probably changed. */
  hurry(): void {
    this.lookIn(Math.max(HURRIED_MS, this.restUntil - Date.now()));
  }

  async close(): Promise<void> {
    clearTimeout(this.timer);
    for (const sockets of [this.waiting, this.listening]) {
      for (const socket of sockets) socket.terminate();
      sockets.clear();
    }
    await this.turn;
  }

  private lookIn(delay: number): void {
    if (this.waiting.size + this.listening.size === 0 || Date.now() + delay >= this.due) return;
    clearTimeout(this.timer);
    this.due = Date.now() + delay;
    this.timer = setTimeout(() => {
      this.turn = this.turn.then(() => this.look());
    }, delay);
  }

  private async look(): Promise<void> {
    this.due = Number.POSITIVE_INFINITY;
    const began = Date.now();
    try {
      await this.tell();
    } catch (error) {
      const hint = error instanceof UserError ? error.hint : undefined;
      this.ws.warnOnce(`The page cannot follow the graph: ${errorMessage(error)}`);
      // Each starts again from a snapshot once the files can be read.
      for (const socket of [...this.listening, ...this.waiting]) {
        broadcast(
          [socket],
          messageOf({ type: "graph:error", payload: { message: errorMessage(error), hint } }),
        );
        socket.close(1011);
      }
    }
    this.restUntil = Date.now() + (Date.now() - began) * REST_FACTOR;
    this.lookIn(Math.max(POLL_MS, this.restUntil - Date.now()));
  }

  private async tell(): Promise<void> {
    const joining = [...this.waiting];
    const url = `http://localhost${NEWS_PATH}${joining.length ? "?snapshot" : ""}`;
    const response = await this.side.fetch(new Request(url));
    const { events, snapshot, error } = (await response.json()) as News & { error?: UserError };
    if (error) throw new UserError(error.message, error.hint);
    for (const message of events ?? [snapshot as string]) broadcast(this.listening, message);
    const joined = joining.filter((socket) => this.waiting.delete(socket));
    if (snapshot) broadcast(joined, snapshot);
    for (const socket of joined) this.listening.add(socket);
  }
}
