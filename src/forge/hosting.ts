import type { Hosting } from "../graph/forge-links.js";
import { serverOf } from "./access.js";
import { namesForge, parseRemote } from "./remote.js";

/** A remote on the web has the forge's own scheme and port. For one over SSH, the user's environment may know them. */
export function hostingAt(address: string): Hosting {
  const remote = parseRemote(address);
  const server = remote && serverOf(remote);
  if (!remote || !(server || namesForge(remote))) return {};
  const onWeb = /^https?:/.test(address) && URL.canParse(address);
  const site = onWeb ? new URL(address).origin : (server?.url ?? `https://${remote.host}`);
  const software = server?.software ?? (remote.host.includes("gitlab") ? "gitlab" : "github");
  return { forge: `${site}/${remote.path}`, software };
}
