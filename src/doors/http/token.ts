import { createHash, randomBytes, timingSafeEqual } from "node:crypto";
import { writeFileSync } from "node:fs";
import type { Context, MiddlewareHandler } from "hono";
import type { Workspace } from "../../engine/workspace/workspace.js";
import { UserError } from "../../errors.js";
import { TOKEN_PROTOCOL } from "./protocol.js";
import { Refusal } from "./refusal.js";

const VARIABLE = "CONTEXT_GRAPH_WEB_TOKEN";
const HARD_TO_GUESS = 16;

function checked(ws: Pick<Workspace, "report">, token: string, origin: string): string {
  if (!/^[!-~]{1,512}$/.test(token)) {
    throw new UserError(
      `The token in ${origin} cannot travel in an HTTP header.`,
      "Use up to 512 ASCII letters, digits and punctuation marks, with no spaces.",
    );
  }
  if (token.length < HARD_TO_GUESS)
    ws.report.warn(`The token in ${origin} is easy to guess. Use at least ${HARD_TO_GUESS} characters.`);
  return token;
}

export function tokenInEnvironment(ws: Pick<Workspace, "report">): string | undefined {
  const given = process.env[VARIABLE]?.trim();
  return given ? checked(ws, given, VARIABLE) : undefined;
}

/** The environment's token if there is one; else, for a server that others can reach, this clone's own. */
export async function tokenFor(ws: Workspace, shared: boolean): Promise<string | undefined> {
  const given = tokenInEnvironment(ws);
  if (given || !shared) return given;
  const path = ws.store.path("web-token");
  return ws.locked(async () => {
    // A cloned repository could bring a token that its author knows.
    if (!ws.external && (await ws.git?.ask(["ls-files", "--", path]))) {
      throw new UserError(
        `${path} is tracked by git, so it is no secret.`,
        `Set ${VARIABLE} to a new token, and take that file out of the repository.`,
      );
    }
    const kept = ws.store.disk.read(path)?.trim();
    if (kept) return checked(ws, kept, path);
    const token = randomBytes(24).toString("base64url");
    writeFileSync(ws.store.disk.resolve(path), `${token}\n`, { mode: 0o600 });
    return token;
  });
}

export function digest(text: string): Buffer {
  return createHash("sha256").update(text).digest();
}

/** Takes the token as a bearer's, or from a WebSocket's subprotocols, the one header that a browser may set there. */
export function givenToken({ req }: Context): string {
  const bearer = /^Bearer +(\S+)$/i.exec(req.header("authorization") ?? "")?.[1];
  const protocol = (req.header("sec-websocket-protocol") ?? "")
    .split(/\s*,\s*/)
    .find((name) => name.startsWith(TOKEN_PROTOCOL));
  return bearer ?? Buffer.from(protocol?.slice(TOKEN_PROTOCOL.length) ?? "", "base64url").toString();
}

export function refuseToken(context: Context, hint: string): Refusal {
  context.header("WWW-Authenticate", 'Bearer realm="context-graph"');
  return new Refusal(
    401,
    givenToken(context) ? "That is not this server's token." : "This server needs its token.",
    hint,
  );
}

export function requireToken(token: string): MiddlewareHandler {
  const expected = digest(token);
  return async (context, next) => {
    if (timingSafeEqual(digest(givenToken(context)), expected)) return next();
    throw refuseToken(
      context,
      "Open the link that `context-graph web` printed, or send the header `Authorization: Bearer TOKEN`.",
    );
  };
}
