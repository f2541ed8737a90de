import { type Citation, weightOf } from "./citation.js";
import { oneLine } from "./ids.js";
import { stampOf } from "./join.js";
import type { Broken, Category, ItemRecord } from "./records.js";

const MAX_CHANGE = 200;

export type Status = "active" | "stale" | "withdrawn" | "superseded" | "forgotten";

export type { Citation };

export interface Observation extends Citation {
  count: number;
  /** The commit is no longer on the default branch. */
  gone: boolean;
  /** How far its source asks to be believed. */
  weight?: number;
  /** The files that its source governs. */
  globs?: string[];
}

/** One statement worth knowing, with all that is derived from its records. */
export interface Item {
  id: string;
  text: string;
  category: Category;
  paths: string[];
  /** More files that it is about, by pattern. Absent if there are none. */
  globs?: string[];
  status: Status;
  observations: number;
  confidence: number;
  /** The earliest first. */
  sources: Citation[];
  pinned: boolean;
  /** When it began and ceased to hold. */
  since?: string;
  until?: string;
  supersededBy?: string;
  /** What changed in the code that it rests on. */
  broken?: Broken;
  /** In an answer from a hub, the repository that has it. */
  repository?: string;
}

/** Whether its files or its evidence are gone. */
export function isOutdated({ stale, broken }: ItemRecord): boolean {
  return Boolean(stale || broken);
}

/** Why a stale or withdrawn item no longer holds, in words that fit in a citation's brackets. */
export function changeOf({ broken }: Pick<Item, "broken">): string {
  const change = oneLine(broken?.change ?? "its code is gone").slice(0, MAX_CHANGE);
  const commit = /^[0-9a-f]{7}/.exec(broken?.commit ?? "");
  return `${change.replace(/[;()]/g, "")}${commit ? `, since ${commit}` : ""}`;
}

/** All that an item is about, as a reader is told it. */
export function pathsAndGlobs({ paths, globs = [] }: Pick<Item, "paths" | "globs">): string[] {
  return [...paths, ...globs];
}

/** Active and stale items are shown; the others are history. */
export function isShown(status: Status): boolean {
  return status === "active" || status === "stale";
}

/** Whether a person or an agent contributed or edited it, so that no machine's verdict may hide it. */
export function isPersonal(item: ItemRecord, observations: readonly Observation[]): boolean {
  return (
    observations.some((observation) => observation.kind === "note") ||
    stampOf(item, "text")[0] > 0 ||
    item.pinned === true
  );
}

/** Whether a person has accepted it in a review, or written or vouched for it with no agent between. */
export function isAccepted(item: ItemRecord, observations: readonly Observation[]): boolean {
  return item.accepted === true || observations.some(({ kind, agent }) => kind === "note" && !agent);
}

export function statusOf(item: ItemRecord, observations: readonly Observation[], merged = false): Status {
  if (item.forgotten || item.purged) return "forgotten";
  if (item.superseded || merged) return "superseded";
  const unreachable = observations.length > 0 && observations.every((observation) => observation.gone);
  const stale = isOutdated(item) || unreachable;
  if (!isPersonal(item, observations) && (stale || observations.length === 0)) return "withdrawn";
  return stale ? "stale" : "active";
}

/** The most that any amount of repetition adds to one witness. */
const REPETITION = 0.05;
const CEILING = 0.99;

/** The chance that not every witness is wrong. A witness is an author, an author's agent, or a document. */
export function confidenceOf(observations: readonly Observation[]): number {
  const witnesses = new Map<string, { belief: number; count: number }>();
  for (const { kind, ref, by, agent, count, gone, weight } of observations) {
    if (gone) continue;
    const name = `${by ?? ref}\0${agent ?? ""}`;
    const known = witnesses.get(name) ?? { belief: 0, count: 0 };
    witnesses.set(name, {
      belief: Math.max(known.belief, weightOf(kind, weight)),
      count: known.count + count,
    });
  }
  let doubt = 1;
  for (const { belief, count } of witnesses.values()) doubt *= 1 - belief - REPETITION * (1 - 1 / count);
  return Math.min(CEILING, Math.round((1 - doubt) * 1000) / 1000);
}

/** Orders items in views and answers: pinned, then people's, then by confidence and worth. Higher is better. */
export function rankOf(item: ItemRecord, personal: boolean, confidence: number): number {
  const worth = Math.min(1, Math.max(0, item.score ?? 0.5));
  const tier = (item.pinned ? 4 : 0) + (personal && !isOutdated(item) ? 2 : 0);
  return Math.round((tier + confidence * (0.5 + worth)) * 1000);
}
