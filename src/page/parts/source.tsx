import { ArrowUpRight, FileText, GitCommitHorizontal, GitPullRequest, PenLine } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { type Citation, sourceName } from "../../graph/citation.js";
import { linkOf } from "../../graph/forge-links.js";
import { useSession } from "../session.js";
import { day } from "../words.js";
import { PathLink } from "./path-link.js";
import { Reader } from "./reader.js";

const ICONS = new Map([
  ["commit", GitCommitHorizontal],
  ["note", PenLine],
  ["pull-request", GitPullRequest],
]);

export function nameOf(source: Citation): string {
  if (source.kind !== "pull-request") return sourceName(source);
  return `${source.ref.startsWith("!") ? "merge" : "pull"} request ${source.ref}`;
}

export function Named({ source, name }: { source: Citation; name: string }): JSX.Element {
  const Icon = ICONS.get(source.kind) ?? FileText;
  return (
    <span class="source" title={`${source.kind} ${source.ref}`}>
      <Icon size={13} />
      <span>{name}</span>
    </span>
  );
}

/** A source in a word or two, which leads to its page on the forge. */
export function SourceTag({ source }: { source: Citation }): JSX.Element {
  const link = linkOf(source, useSession().graph.project);
  const name = source.kind === "document" ? (source.ref.split("/").at(-1) as string) : nameOf(source);
  const named = <Named source={source} name={name} />;
  return link ? (
    <a class="quiet" href={link} target="_blank" rel="noreferrer">
      {named}
    </a>
  ) : (
    named
  );
}

export function ForgeLink({ href }: { href?: string }): JSX.Element | null {
  if (!href) return null;
  return (
    <a class="forge" href={href} target="_blank" rel="noreferrer">
      {new URL(href).hostname}
      <ArrowUpRight size={12} />
    </a>
  );
}

/** A line or page of the source, or the code that a review's comment is on. */
function Place({ where }: { where: string }): JSX.Element {
  const [, path, line] = /^(.+):(\d+)(?:-\d+)?$/.exec(where) ?? [];
  if (!path) return <span>{where.replace(/^L(?=\d+$)/, "line ").replace(/^p(?=\d+$)/, "page ")}</span>;
  return (
    <PathLink path={path} line={Number(line)}>
      {where}
    </PathLink>
  );
}

/** One line of a receipt. `quote` is what is cited from the source. */
export function Source({ source, quote }: { source: Citation; quote?: string }): JSX.Element {
  const [reading, setReading] = useState(false);
  return (
    <li>
      <Named source={source} name={nameOf(source)} />
      <p class="meta">
        {[source.by, source.at && day(source.at)].map((part) => part && <span key={part}>{part}</span>)}
        {source.where && <Place where={source.where} />}
        {source.kind !== "note" && (
          <button type="button" class="link" aria-expanded={reading} onClick={() => setReading(!reading)}>
            {reading ? "Hide" : "Read"}
          </button>
        )}
        <ForgeLink href={linkOf(source, useSession().graph.project)} />
      </p>
      {reading && <Reader source={source} quote={quote} />}
    </li>
  );
}
