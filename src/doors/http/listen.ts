import { once } from "node:events";
import type { Server } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { hostname } from "node:os";
import { createAdaptorServer } from "@hono/node-server";
import { errorCode, errorMessage, UserError } from "../../errors.js";
import { allowedName, bare, isLoopback } from "./hosts.js";

const MAX_CONNECTIONS = 1024;
const CLOSING_GRACE_MS = 2000;

export interface Listening {
  host: string;
  /** 0 takes any free one. */
  port: number;
  /** The names under which a reverse proxy offers the server. */
  allowHosts?: readonly string[];
}

export interface WebServer {
  /** The address on this machine. */
  url: string;
  token?: string;
  /** Addresses to open or hand out, each with the token in its fragment, which browsers never send. */
  links: string[];
  close(): Promise<void>;
}

function cannotListen(error: unknown, host: string, port: number): UserError {
  if (errorCode(error) === "EADDRINUSE")
    return new UserError(`Port ${port} is in use.`, "Choose another with --port; --port 0 takes a free one.");
  return new UserError(
    `Cannot listen on ${host}, port ${port}: ${errorMessage(error)}`,
    "Give --host an address of this machine, and --port a number above 1023.",
  );
}

function addresses(host: string, port: number, proxies: readonly string[]): string[] {
  const everywhere = host === "0.0.0.0" || host === "::";
  const names = everywhere ? ["localhost", hostname()] : [isIPv6(host) ? `[${host}]` : host];
  return [
    ...names.map((name) => `http://${name}:${port}`),
    ...proxies.filter((name) => !isLoopback(name)).map((name) => `https://${name}`),
  ];
}

/** Where to listen, once checked. It is `shared` if others can reach it. */
export function placeOf({ port, ...typed }: Listening): Required<Listening> & { shared: boolean } {
  const host = bare(typed.host.trim());
  // Node takes an empty host to mean every address.
  if (!host) throw new UserError("The host is empty.", "Give an address, such as 127.0.0.1 or 0.0.0.0.");
  const allowHosts = typed.allowHosts?.map(allowedName) ?? [];
  return { host, port, allowHosts, shared: !isLoopback(host) || allowHosts.length > 0 };
}

export async function listen(
  handlers: Pick<Parameters<typeof createAdaptorServer>[0], "fetch" | "websocket">,
  { host, port, allowHosts }: Required<Listening>,
  token?: string,
): Promise<WebServer> {
  const server = createAdaptorServer({ ...handlers, overrideGlobalObjects: false }) as Server;
  server.maxConnections = MAX_CONNECTIONS;
  await once(server.listen(port, host), "listening").catch((error) => {
    throw cannotListen(error, host, port);
  });
  const urls = addresses(host, (server.address() as AddressInfo).port, allowHosts);
  return {
    url: urls[0] as string,
    token,
    links: urls.map((url) => (token ? `${url}/#token=${encodeURIComponent(token)}` : url)),
    async close() {
      const impatient = setTimeout(() => server.closeAllConnections(), CLOSING_GRACE_MS);
      await once(server.close(), "close");
      clearTimeout(impatient);
    },
  };
}
