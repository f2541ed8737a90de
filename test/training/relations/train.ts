// Trains the neural tier and writes its weights. See docs/models.md for the command.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { findEntities } from "../../../src/extract/entities.js";
import { namesIn } from "../../../src/extract/neural/network.js";
import { commitParagraphs } from "../../../src/extract/neural/source-network.js";
import { windowsOf } from "../../../src/extract/neural/words.js";
import { Git } from "../../../src/git/git.js";
import { readCommits } from "../../../src/git/log.js";
import { loadNeuralModel } from "../../../src/models/neural-model.js";
import { loadEncoder } from "../../../src/models/word-vectors.js";
import { writeExamples } from "./examples.js";
import { NAME, parse, readPassages } from "./passages.js";
import { SOURCE, score, withNeural } from "./score.js";

const WEIGHTS = "src/models/neural";
/** How many times the tagger sees each passage again with other names, so that it learns their places. */
const RENAMINGS = 2;

const [clones, scratch] = process.argv.slice(2);
if (!scratch)
  throw new Error("Say where the clones are, such as clones/{owner}/{name}, and give a scratch folder.");
const loadModel = () => loadNeuralModel(SOURCE, pathToFileURL(`${WEIGHTS}/`));
const encoder = await loadEncoder(SOURCE);

async function fit(classifier, sets) {
  await writeExamples(scratch, encoder, { names: [], pairs: [], heldOut: [], ...sets });
  const script = ["test/training/relations/fit.py", scratch, WEIGHTS, classifier];
  execFileSync(process.env.PYTHON ?? "python3", script, { stdio: "inherit" });
}

function renamed(lines) {
  const pools = {};
  for (const [, sort, name] of lines.join().matchAll(NAME))
    pools[sort] = (pools[sort] ?? new Set()).add(name);
  let seed = 1;
  const another = (_, sort) => {
    seed = (seed * 48271) % 2147483647;
    return `[${sort} ${[...pools[sort]][seed % pools[sort].size]}]`;
  };
  const named = lines.filter((line) => line.match(NAME)).map((line) => line.split(" :: ")[0]);
  return Array.from({ length: RENAMINGS }, () => named.map((line) => line.replace(NAME, another))).flat();
}

/** Real commit messages that state no relation, with the names that the tagger sees in them. */
async function silentCommits(model) {
  const passages = [];
  for (const row of readFileSync("fixtures/relations/silent-commits.tsv", "utf8")
    .split("\n")
    .filter(Boolean)) {
    const [repository, shas] = row.trim().split("\t");
    const [owner, name] = repository.split("/");
    const git = new Git(clones.replace("{owner}", owner).replace("{name}", name));
    for (const { message } of await readCommits(git, shas.split(" ")))
      for (const words of commitParagraphs(message).flatMap(windowsOf))
        passages.push({ words, spans: await namesIn(model, words), edges: [] });
  }
  return passages.filter(({ spans }) => spans.length <= 6);
}

const { training, heldOut } = readPassages();
const unseen = heldOut.map(parse);
await fit("names", { names: [...training, ...renamed(training)].map(parse) });
await fit("pairs", {
  pairs: [...training.map(parse), ...(await silentCommits(await loadModel()))],
  heldOut: unseen,
});

const model = await loadModel();
console.log(`Trained on ${training.length} passages. On the ${unseen.length} that were held out:`);
await score("rules", unseen, findEntities);
for (const bar of [0.4, 0.5, 0.6, 0.7, 0.8, 0.9])
  await score(`rules and neural from ${bar}`, unseen, withNeural(model, bar));
