// Scores the rules and the neural tier on labelled texts. See docs/models.md for the command.
// Each line of the file is {"text", "relations": [{"head", "relation", "tail"}]}. THEIRS=ours renames a relation.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { findEntities } from "../../../src/extract/entities.js";
import { RELATIONS } from "../../../src/graph/records.js";
import { loadNeuralModel } from "../../../src/models/neural-model.js";
import { SOURCE, score, withNeural } from "./score.js";

const [file, ...renamings] = process.argv.slice(2);
if (!file)
  throw new Error("Name a file of labelled texts, and then any renamings, such as replaced=supersedes.");
const ours = Object.fromEntries(renamings.map((each) => each.split("=")));
const passages = readFileSync(file, "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line))
  .map(({ text, relations }) => ({
    text,
    edges: relations.map(({ head, relation, tail }) => ({
      from: head,
      relation: ours[relation] ?? relation,
      to: tail,
    })),
  }));
const theirs = new Set(passages.flatMap(({ edges }) => edges.map(({ relation }) => relation)));
const isShared = (relation) => theirs.has(relation) && RELATIONS.includes(relation);

const model = await loadNeuralModel(SOURCE, pathToFileURL("src/models/neural/"));
for (const [name, read] of Object.entries({ rules: findEntities, "rules and neural": withNeural(model) })) {
  await score(name, passages, read);
  await score(`${name}, in the relations that both have`, passages, read, isShared);
}
