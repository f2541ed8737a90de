// Labelled questions, and how an answer to one is scored.
import { readFileSync } from "node:fs";

export function questionsIn(file) {
  const text = readFileSync(file, "utf8").trim();
  return file.endsWith(".jsonl")
    ? text.split("\n").map((line) => JSON.parse(line))
    : JSON.parse(text).questions;
}

export function measuresOf({ relevant, style }, found) {
  if (!relevant.length) return { "silent when off topic": !found.length };
  const ranks = relevant.map((id) => found.indexOf(id) + 1 || Infinity);
  const gain = (some) =>
    some.filter((rank) => rank <= 10).reduce((sum, rank) => sum + 1 / Math.log2(rank + 1), 0);
  const hit = Math.min(...ranks) <= 5;
  return {
    "hit@5": hit,
    ...(style && { [`hit@5, ${style}`]: hit }),
    "nDCG@10": gain(ranks) / gain(ranks.map((_, n) => n + 1)),
    "all in the top 8": Math.max(...ranks) <= 8,
    "wrongly silent": !found.length,
  };
}
