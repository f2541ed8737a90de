import { expect, test } from "vitest";
import { documentId } from "../../../src/graph/ids.js";
import { ADR, type BackEnd, GUIDE, POOL, sample } from "./sample.js";

export function sourcesContract(backEnd: BackEnd) {
  test("history has the default branch's commits, and loses one that is reset away", async () => {
    const { history, shas, repo, read } = await sample(backEnd);
    const [first, second] = shas;
    const commit = await history.commit(second.slice(0, 7));
    expect(commit).toMatchObject({ sha: second, at: "2024-06-01T00:00:00Z" });
    expect(commit.changes).toContainEqual({ status: "D", path: POOL });
    expect(await history.shaOf(commit.id)).toBe(second);
    const all = [];
    for await (const batch of history.commits()) all.push(...batch.map(({ sha }) => sha));
    expect([all, await history.count()]).toEqual([shas, 2]);
    expect((await history.last("A", "api/store")).sha).toBe(first);
    expect((await history.last("D", POOL)).sha).toBe(second);
    expect(await history.last("D", GUIDE)).toBeUndefined();

    repo.git("reset", "-q", "--hard", first);
    expect(await (await read()).history.commit(second)).toBeUndefined();
  });

  test("passages hold the text of commits and documents, and follow the work tree", async () => {
    const { passages, repo, read } = await sample(backEnd);
    const guide = { kind: "document", ref: GUIDE } as const;
    expect(await passages.counts()).toMatchObject({ documents: 2, commits: 2 });
    expect(await passages.sources("document", { limit: 1 })).toMatchObject({
      documents: [{ ref: ADR }],
      total: 2,
    });
    expect(await passages.of(guide, { offset: 1 })).toEqual({ passages: [], total: 1 });
    expect(await passages.of({ ...guide, id: documentId(GUIDE) }, {})).toMatchObject({ total: 1 });
    expect(await passages.of({ ...guide, id: documentId(ADR) }, {})).toEqual({ passages: [], total: 0 });

    repo.write(GUIDE, "# Operator guide\n\nDrain the gateway first.\n");
    const after = await (await read()).passages.of(guide, {});
    expect(after.passages).toMatchObject([{ text: expect.stringContaining("Drain the gateway") }]);
  });
}
