// A side process of the web server. It is bundled on its own, as `#web-side`.
import { SILENT } from "../../../engine/workspace/reporter.js";
import { errorMessage } from "../../../errors.js";
import { SharedWorkspace } from "../shared-workspace.js";
import { createSideApp } from "./app.js";
import type { Answer, Question, Report } from "./messages.js";

const send = (message: Answer | Report): void => void process.send?.(message);
const tell = (level: Report["level"]) => (text: string) => send({ level, text });

const ws = new SharedWorkspace({
  ...JSON.parse(process.argv[2] as string),
  report: { ...SILENT, info: tell("info"), warn: tell("warn"), fail: tell("fail"), detail: tell("detail") },
});
const app = createSideApp(ws);

process.on("message", async ({ id, url, ...init }: Question) => {
  const response = await app.request(url, init);
  send({ id, status: response.status, headers: [...response.headers], body: await response.arrayBuffer() });
});
process.on("disconnect", () => process.exit());
// Ctrl+C reaches every process of a terminal, and the server lets its requests finish first.
process.on("SIGINT", () => undefined);
// Node.js would print the line that threw, and a line of the bundle is tens of kilobytes long.
process.on("uncaughtException", (error) => {
  console.error(errorMessage(error));
  process.exit(1);
});
