// Fills the benchmark's folder: real vectors to blend, a project on SQLite, and the hubs.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { namedEmbedder } from "../../../src/engine/read/embedder-choice.js";
import { index } from "../../../src/engine/read/embedding.js";
import { Workspace } from "../../../src/engine/workspace/workspace.js";
import { graphText } from "../../../src/graph/fold.js";
import { unitVectors } from "../../../src/models/embedder.js";
import { openHub } from "../../../src/replica/open-hub.js";
import { blendsOf, MODEL, realSentences, recordsOf, SEEDS, vocabularyOf } from "./data.js";

/** Sentences that are embedded but go in no blend, as the questions of the test of recall. */
export const UNSEEN = 40;
export const ITEMS = 10_000;
export const nameOf = (number: number) => `team/r${number}`;

export async function embedSeeds(folder: string, root: string) {
  if (existsSync(join(folder, "words"))) return;
  const sentences = realSentences(root);
  if (sentences.length < SEEDS + UNSEEN) throw new Error("There are too few sentences to embed.");
  const embedder = namedEmbedder(new Workspace({ cwd: folder }), true);
  const vectors = await unitVectors(embedder, sentences.slice(0, SEEDS + UNSEEN));
  writeFileSync(join(folder, "seeds"), Float32Array.from(vectors.flatMap((vector) => [...vector])));
  writeFileSync(join(folder, "words"), vocabularyOf(sentences).join("\n"));
}

export function dataIn(folder: string) {
  const seeds = new Float32Array(Uint8Array.from(readFileSync(join(folder, "seeds"))).buffer);
  return { seeds, vectors: blendsOf(seeds), words: readFileSync(join(folder, "words"), "utf8").split("\n") };
}

/** Writes a repository's graph, and gives its workspace with the replica up to date. */
export async function project(cwd: string, number: number, words: string[], edition = 0) {
  mkdirSync(join(cwd, ".context-graph"), { recursive: true });
  writeFileSync(
    join(cwd, ".context-graph/graph.jsonl"),
    graphText(recordsOf(nameOf(number), ITEMS, words, edition)),
  );
  const ws = new Workspace({ cwd });
  ws.store.prepare();
  await ws.read();
  return ws;
}

/** The first repository, as a project of its own with the same vectors. */
export async function loadSqlite(folder: string) {
  const cwd = join(folder, "sqlite");
  const { words, vectors } = dataIn(folder);
  const git = (line: string) => execFileSync("git", line.split(" "), { cwd });
  mkdirSync(cwd, { recursive: true });
  git("-c init.defaultBranch=main init -q");
  (await project(cwd, 0, words)).close();
  git("add -A");
  git("-c user.name=Bench -c user.email=bench@example.com commit -qm Start --allow-empty");
  const embedder = { model: MODEL, embed: async (texts) => texts.map(vectors.cached) };
  const ws = new Workspace({ cwd, plugins: { embedder } });
  await index(ws);
  ws.close();
  return cwd;
}

/** Adds those of these repositories that the hub lacks, each from a replica of its own. */
export async function loadHub(folder: string, url: string, numbers: number[]) {
  const { words, vectors } = dataIn(folder);
  const hub = openHub(url);
  const held = new Set((await hub.repositories()).map(({ name }) => name));
  for (const number of numbers.filter((each) => !held.has(nameOf(each)))) {
    const cwd = join(folder, `loading-${number}`);
    const ws = await project(cwd, number, words);
    await hub.update({ name: nameOf(number), replica: ws.replica, vectors });
    ws.close();
    rmSync(cwd, { recursive: true });
    if (number % 10 === 9) console.error(`  loaded ${nameOf(number)}`);
  }
  await hub.close();
}
