// Asks labelled questions of each project alone, and of a hub that holds them all.
import { basename, resolve } from "node:path";
import { query as hubQuery } from "../../../src/engine/hub/query.js";
import { namedEmbedder } from "../../../src/engine/read/embedder-choice.js";
import { index } from "../../../src/engine/read/embedding.js";
import { query } from "../../../src/engine/read/query.js";
import { HubSession } from "../../../src/engine/workspace/hub-session.js";
import { Workspace } from "../../../src/engine/workspace/workspace.js";
import { openVectorCache } from "../../../src/replica/open.js";
import { measuresOf, questionsIn } from "../questions.js";
import { judge, recallOf, sql } from "./measure.js";

const MOST_LOSS = 0.05;
const SIDES = ["SQLite, each alone", "the hub, each alone", "the hub, together"];
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

export async function quality(hubUrl: string, pairs: string[]) {
  await sql(hubUrl, "DROP SCHEMA IF EXISTS context_graph CASCADE");
  const session = new HubSession({ settings: { hubUrl } });
  const projects = [];
  const embedded = [];
  for (let at = 0; at < pairs.length; at += 2) {
    const [questions, ws] = [questionsIn(pairs[at]), new Workspace({ cwd: pairs[at + 1] })];
    const name = basename(resolve(pairs[at + 1])).toLowerCase();
    await index(ws);
    const vectors = openVectorCache(ws.localDatabase("vectors.db"), namedEmbedder(ws));
    await (await session.hub()).update({ name, replica: ws.replica, vectors });
    for (const question of questions) embedded.push(await vectors.embed(question.query));
    vectors.close();
    projects.push({ name, ws, questions });
  }
  await sql(hubUrl, "VACUUM ANALYZE");

  const scores = {};
  const times = SIDES.map(() => []);
  for (const { name, ws, questions } of projects) {
    const sides = [
      (text) => query(ws, text),
      (text) => hubQuery(session, text, { repositories: [name] }),
      (text) => hubQuery(session, text),
    ];
    for (const question of questions) {
      for (const [at, ask] of sides.entries()) {
        const began = performance.now();
        const { sources } = await ask(question.query);
        times[at].push(performance.now() - began);
        for (const [measure, value] of Object.entries(
          measuresOf(
            question,
            sources.map(({ ref }) => basename(ref, ".md")),
          ),
        )) {
          scores[measure] ??= SIDES.map(() => []);
          scores[measure][at].push(Number(value));
        }
      }
    }
    ws.close();
  }
  console.log(SIDES.join(" | "));
  for (const [measure, sides] of Object.entries(scores).sort()) {
    const means = sides.map(mean);
    const judged = ["hit@5", "nDCG@10"].includes(measure);
    judge(
      `${measure}: ${means.map((each) => each.toFixed(3)).join(" | ")} of ${sides[0].length}`,
      !judged || means[0] - means[2] <= MOST_LOSS,
    );
  }
  console.log(`  mean ms: ${times.map((side) => mean(side).toFixed(0)).join(" | ")}`);
  const passages = (await session.repositories()).reduce((sum, each) => sum + each.passages, 0);
  const share = await recallOf(hubUrl, undefined, "passage", embedded);
  judge(
    `of the nearest ten among ${passages} passages, ${(share * 100).toFixed(1)}% are found; target 95`,
    share >= 0.95,
  );
  await session.close();
}
