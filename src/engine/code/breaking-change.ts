import { structuredPatch } from "diff";
import { linesToShow } from "../../evidence/lines.js";
import { subjectOf } from "../../extract/commit/message.js";
import { SENSITIVE_FILE } from "../../extract/secret-patterns.js";
import { readCommits } from "../../git/log.js";
import { readSides, readTexts } from "../../git/objects/texts.js";
import type { Evidence } from "../../graph/records.js";
import { redacted } from "../workspace/redaction.js";
import type { Workspace } from "../workspace/workspace.js";
import { type Excerpt, type ExcerptLine, excerptOf } from "./excerpt.js";
import { shownLines } from "./shown-text.js";

const DIFF_TIMEOUT_MS = 1000;

/** The commit that broke an item's evidence, with what it did to those lines. */
export interface BreakingChange {
  sha: string;
  at: string;
  by: string;
  subject: string;
  diff?: Excerpt;
}

async function diffAround(evidence: Evidence, path: string, texts: string[]): Promise<Excerpt | undefined> {
  const [before = [], after = []] = texts.map((text) => linesToShow(new Map([[0, evidence]]), text).get(0));
  const clean = await Promise.all(texts.map(async (text) => (await shownLines(text)).lines));
  const [from = "", to = ""] = clean.map((lines) => lines.map((line) => `${line}\n`).join(""));
  const patch = structuredPatch(path, path, from, to, "", "", { context: 2, timeout: DIFF_TIMEOUT_MS });
  const excerpts = (patch?.hunks ?? []).map(({ oldStart, newStart, lines }) => {
    const rows = lines.map((line): ExcerptLine => {
      const [was, now] = [line[0] === "+" ? 0 : oldStart++, line[0] === "-" ? 0 : newStart++];
      const change = was && now ? undefined : was ? "removed" : "added";
      const marked = Boolean(change) && (before.includes(was) || after.includes(now));
      return { number: now || was, text: line.slice(1), change, marked };
    });
    return excerptOf(path, rows, 5);
  });
  return excerpts.find(({ lines }) => lines.length);
}

/** Gives nothing if this clone lacks the commit. It downloads nothing. */
export async function breakingChange(
  ws: Workspace,
  sha: string,
  evidence: Evidence,
  paths: readonly string[],
): Promise<BreakingChange | undefined> {
  const { git } = ws;
  // The sha is from a record, which may hold anything.
  if (!git || !/^[\da-f]{40,64}$/.test(sha)) return undefined;
  if ((await git.attempt(["cat-file", "-e", `${sha}^{commit}`], { offline: true })).code !== 0)
    return undefined;
  const [commit] = await readCommits(git, [sha], false);
  if (!commit) return undefined;
  const [subject = ""] = await redacted(ws, [subjectOf(commit.message)], () => `commit ${sha.slice(0, 7)}`);
  const told = { sha, at: commit.at, by: commit.author, subject };
  const readable = paths.filter((path) => !SENSITIVE_FILE.test(path));
  for (const [path, sides] of (await readSides(git, new Map([[sha, readable]]), false)).get(sha) ?? []) {
    const present = await git.attempt(["cat-file", "--batch-check"], {
      input: `${sides.filter(Boolean).join("\n")}\n`,
      offline: true,
    });
    if (present.code !== 0 || present.stdout.includes("missing")) continue;
    const texts = new Map<string, string>();
    for await (const [blob, text] of readTexts(git, sides)) texts.set(blob, text);
    const diff = await diffAround(
      evidence,
      path,
      sides.map((blob) => texts.get(blob) ?? ""),
    );
    if (diff) return { ...told, diff };
  }
  return told;
}
