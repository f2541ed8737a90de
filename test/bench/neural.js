// What the neural extractor costs for each paragraph: `ingest-dir` of the same documents with it and with the rules.
// Loading the model is included. Usage: node test/bench/neural.js
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratch } from "./rig.js";

const TARGET_MS = 100;
const PARAGRAPHS = 200;

// Three training passages in a row have more names than most prose, and pairs of names are what costs.
const lines = readFileSync(new URL("../../fixtures/relations/records.txt", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .map((line) => line.split(" :: ")[0].replace(/\[. ([^\]]+)\]/g, "$1"));
const paragraphs = Array.from({ length: PARAGRAPHS }, (_, at) =>
  [0, 1, 2].map((next) => lines[(at + next) % lines.length]).join(" "),
);

function ingest(extractor) {
  const { root, git, cli } = scratch();
  git("init", "-q");
  mkdirSync(join(root, "notes"));
  for (let at = 0; at < PARAGRAPHS; at += 10)
    writeFileSync(join(root, `notes/${at}.md`), `# Notes\n\n${paragraphs.slice(at, at + 10).join("\n\n")}\n`);
  git("add", "-A");
  git("commit", "-qm", "Add notes");
  return cli(["ingest-dir", "notes", "--extractor", extractor]);
}

const [rules, neural] = [ingest("rules"), ingest("neural")];
if (!neural.output.includes("inferred"))
  throw new Error(`The neural extractor read nothing: ${neural.output}`);
const each = (neural.ms - rules.ms) / PARAGRAPHS;
const words = Math.round(paragraphs.join(" ").split(" ").length / PARAGRAPHS);
console.log(
  `neural: ${each.toFixed(0)} ms for a paragraph of ${words} words, target ${TARGET_MS}${each < TARGET_MS ? "" : " MISSED"}; ` +
    `${(neural.ms / rules.ms).toFixed(1)} × the rules (${rules.ms.toFixed(0)} ms), ${neural.megabytes.toFixed(0)} MB`,
);
if (each >= TARGET_MS) process.exitCode = 1;
