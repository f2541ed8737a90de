import { type Citation, webAddress } from "./citation.js";

/** Where a repository is on the web. */
export interface Hosting {
  /** Its web address, if its remote is on GitHub or GitLab. */
  forge?: string;
  software?: "github" | "gitlab";
}

/** GitLab sets a project's pages off with `/-/`, since its path may run through any number of subgroups. */
function pageOf({ forge, software }: Hosting, page: string): string | undefined {
  return forge && `${forge}${software === "gitlab" ? "/-" : ""}/${page}`;
}

/** A file's page on the default branch. With a line, a rendered format such as Markdown is shown as text. */
export function fileLink(hosting: Hosting, path: string, line?: number): string | undefined {
  const parts = path.split("/");
  // Half of a surrogate pair cannot be encoded.
  if (parts.some((part) => /^\.{0,2}$|\p{Cs}/u.test(part))) return undefined;
  return pageOf(
    hosting,
    `blob/HEAD/${parts.map(encodeURIComponent).join("/")}${line ? `?plain=1#L${line}` : ""}`,
  );
}

/** Where a source can be read on the web. A document that was pasted or uploaded has no such place. */
export function linkOf({ kind, ref, where, url, copy }: Citation, hosting: Hosting = {}): string | undefined {
  if (kind === "commit") return /^[\da-f]+$/.test(ref) ? pageOf(hosting, `commit/${ref}`) : undefined;
  if (kind === "document" && !copy) return fileLink(hosting, ref, Number(/^L(\d+)$/.exec(where ?? "")?.[1]));
  const number = kind === "pull-request" ? /^[#!](\d+)$/.exec(ref)?.[1] : undefined;
  const thread = `${hosting.software === "gitlab" ? "merge_requests" : "pull"}/${number}`;
  return webAddress(url) ?? (number && pageOf(hosting, thread));
}
