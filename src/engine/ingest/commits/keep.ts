import { BREAKING_LABEL } from "../../../extract/commit/declared.js";
import { HABIT_WINDOW, isHabit } from "../../../extract/commit/habits.js";
import { groupSeries, type Stated } from "../../../extract/commit/series.js";
import { commitItems, isStatedBy } from "../../../extract/commit-rules.js";
import { namedIn } from "../../../extract/document-rules.js";
import { joinNetworks, type Network } from "../../../extract/entities.js";
import type { FoundItem } from "../../../extract/extraction.js";
import { knownName } from "../../../extract/known-names.js";
import { quotedRequest } from "../../../extract/request/quoted.js";
import type { Replacement } from "../../../git/commit.js";
import { readCompleteness } from "../../../git/completeness.js";
import { Ancestry } from "../../../git/history/ancestry.js";
import { isModelRead } from "../../../graph/readers.js";
import { isCategory, type SourceRecord } from "../../../graph/records.js";
import type { IndexedCommit } from "../../../replica/history.js";
import { commitRecord, RULES_EDITION } from "../../../sources/commit/kind.js";
import type { Draft } from "../../draft/draft.js";
import type { Workspace } from "../../workspace/workspace.js";
import { indexedTip } from "../history.js";
import { itemsSeenBy } from "../model/seen.js";
import { keepHabits } from "./habits.js";
import { reread } from "./reread.js";
import { newestTime } from "./weigh.js";

/** How many of the latest commits a new one may continue a series from. */
const RECENT = 100;

/**
 * Writes what the chosen commits state, and the habits of the latest ones. Gives the ids of the new items.
 * @param outdated The commits in the graph that must be read again.
 */
export async function keepCommits(
  ws: Workspace,
  chosen: IndexedCommit[],
  outdated: IndexedCommit[],
): Promise<string[]> {
  const { miningIndex } = ws.replica;
  // A breaking change ceases to be news as history goes on.
  const again = [...outdated, ...miningIndex.stating(BREAKING_LABEL)];
  // A commit that was cherry-picked is one source, however often history has it.
  const commits = [
    ...new Map([...again, ...chosen].toReversed().map((commit) => [commit.id, commit])).values(),
  ].reverse();
  const [replacements, now] = [miningIndex.replacements(), newestTime(ws)];
  const latest = miningIndex.latest(HABIT_WINDOW);
  // The few commits of a shallow clone do not show what the team usually does.
  const cutShort = latest.length < HABIT_WINDOW && ws.git && (await readCompleteness(ws.git)).boundary.size;
  const branches = await branchesOf(ws, commits);
  const { result } = await ws.write(async (draft) => {
    const stated = commits.flatMap((commit) =>
      commitItems(commit, { replacement: replacements.get(commit.sha), now })
        .filter((item) => !isStatedBy(item, branches.get(commit.sha) ?? []))
        .map((item) => ({ item, commit })),
    );
    const earlier =
      outdated.length || !stated.length ? [] : await publishedFrom(draft, latest.slice(0, RECENT));
    const itemsOf = new Map<object, FoundItem[]>(commits.map((commit) => [commit, []]));
    for (const { commit, item } of groupSeries<Stated>([...earlier, ...stated]))
      itemsOf.get(commit)?.push(item);
    for (const commit of commits)
      await keepCommit(draft, commit, itemsOf.get(commit) ?? [], replacements.get(commit.sha));
    if (!cutShort)
      await keepHabits(
        draft,
        latest.filter(({ message }) => !quotedRequest(message)),
        ws.replica,
      );
    return [...draft.added];
  });
  return result;
}

/** The commits that each merge of a request brought, by its sha. A description often repeats one of them. */
async function branchesOf(ws: Workspace, commits: IndexedCommit[]): Promise<Map<string, IndexedCommit[]>> {
  const merges = commits.filter(({ message }) => quotedRequest(message));
  const tip = indexedTip(ws);
  const branches = new Map<string, IndexedCommit[]>();
  if (!merges.length || !ws.git || !tip) return branches;
  const ancestry = await Ancestry.read(ws.git, tip);
  for (const { sha } of merges) {
    const brought = await Promise.all(ancestry.broughtBy(sha).map((each) => ws.replica.history.commit(each)));
    branches.set(
      sha,
      brought.flatMap((commit) => commit ?? []),
    );
  }
  return branches;
}

async function keepCommit(
  draft: Draft,
  commit: IndexedCommit,
  found: FoundItem[],
  replacement?: Replacement,
): Promise<void> {
  const known = await draft.current<SourceRecord>("source", commit.id);
  if (isModelRead(known)) return;
  const { kept, fresh } = known ? await reread(draft, known, found) : { kept: [], fresh: found };
  // Set first, so that it is not taken for an edit.
  if (known) draft.add({ kind: "source", id: commit.id, rules: RULES_EDITION });
  const stated = kept.flatMap(({ text, paths = [] }) =>
    text && !isHabit(text) ? { text, paths, category: "decision" as const } : [],
  );
  const network = joinNetworks([swapOf(replacement), ...[...stated, ...fresh].map(namedIn)]);
  const ids = kept.map(({ id }) => id);
  await draft.observe(commitRecord(commit), { content: commit.id }, { items: fresh, ...network }, ids);
}

async function publishedFrom({ graph }: Draft, commits: IndexedCommit[]): Promise<Stated[]> {
  const stated: Stated[] = [];
  for (const commit of commits) {
    const items = await itemsSeenBy(graph, await graph.record<SourceRecord>("source", commit.id));
    for (const { text, category, paths = [], superseded } of items) {
      if (text && isCategory(category) && !superseded)
        stated.push({ item: { text, category, paths }, commit, published: true });
    }
  }
  return stated;
}

function swapOf(replacement: Replacement | undefined): Network {
  if (!replacement) return { entities: [], edges: [] };
  const entity = (name: string): Network["entities"][number] => knownName(name) ?? { name, type: "Artifact" };
  const [next, old] = [entity(replacement.new), entity(replacement.old)];
  return { entities: [next, old], edges: [{ from: next.name, relation: "supersedes", to: old.name }] };
}
