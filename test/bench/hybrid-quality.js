// Scores the sources that `query` gives against labelled questions. docs/retrieval.md says how to prepare a project.
// Usage: node test/bench/hybrid-quality.js QUESTIONS PROJECT [QUESTIONS PROJECT…] [--wide]
// QUESTIONS holds {query, relevant, style?} records, as JSON lines or under "questions". `relevant` has shas, or
// documents' names without ".md", and is empty for an off-topic question. --wide asks for 20 passages.
import { basename } from "node:path";
import { parseArgs } from "node:util";
import { ContextGraphEngine } from "../../dist/index.js";
import { measuresOf, questionsIn } from "./questions.js";

const { positionals, values } = parseArgs({ allowPositionals: true, options: { wide: { type: "boolean" } } });
const options = values.wide ? { maxChunks: 20, budget: 20_000 } : {};

const scores = {};
for (let n = 0; n < positionals.length; n += 2) {
  const engine = new ContextGraphEngine({ cwd: positionals[n + 1] });
  for (const question of questionsIn(positionals[n])) {
    const { sources, coverage } = await engine.read(question.query, options);
    if (coverage?.embedded < coverage?.total)
      throw new Error("Run `context-graph index` in the project first.");
    const found = sources.map(({ ref }) => basename(ref, ".md"));
    for (const [name, value] of Object.entries(measuresOf(question, found))) {
      scores[name] ??= [];
      scores[name].push(Number(value));
    }
  }
  await engine.close();
}
for (const [name, all] of Object.entries(scores).sort())
  console.log(`${name}: ${(all.reduce((a, b) => a + b) / all.length).toFixed(3)} of ${all.length}`);
