import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Workspace } from "../../src/engine/workspace/workspace.js";
import { Memory } from "../../src/replica/memory.js";
import { whenDone } from "../support/lifetime.js";
import { Repo } from "../support/repo.js";

test("a change keeps the items that it left alone, and neither an edited one nor one whose row is gone", async () => {
  const repo = await Repo.adopted();
  const add = (text) => JSON.parse(repo.cli(["contribute", text, "--json"]).stdout);
  const notes = [
    "Otters drain the queue at night.",
    "Herons sign each build.",
    "Walruses own the cache.",
  ].map(add);
  const ws = new Workspace({ cwd: repo.root });
  whenDone(() => ws.close());
  const memory = new Memory(ws.refreshed());
  const nodes = await Promise.all(notes.map(({ id }) => memory.reader().search.nodeWithId(id)));
  const loaded = () => Promise.all(nodes.map((node) => memory.reader().search.load(node)));
  const before = await loaded();

  repo.cli(["edit", notes[1].id, "--text", "Herons sign each release."]);
  rmSync(join(repo.root, notes[2].file));
  ws.refreshed();
  const [same, edited, gone] = await loaded();
  expect(same).toBe(before[0]);
  expect(edited.item.text).toBe("Herons sign each release.");
  expect(gone).toBeUndefined();
});
