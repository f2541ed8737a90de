import type { Evidence } from "../graph/records.js";
import { Code } from "./code.js";
import { printsOf } from "./evidence.js";
import { Search } from "./search.js";

/**
 * Where to show each item in one text, which is read once for all. That is the lines that it rests on; failing those,
 * where its names first stand, or what surrounds the code that it removed.
 */
export function linesToShow<Id>(items: ReadonlyMap<Id, Evidence>, text: string): Map<Id, number[]> {
  const file = new Code(text);
  const hits = new Search(items).linesIn(text);
  const onlyPlaces = (prints?: string): number[] =>
    printsOf(prints).flatMap((print) => (hits.get(print)?.length === 1 ? (hits.get(print) ?? []) : []));
  const linesOf = ({ code, comments, absent, around, names = [], values = {} }: Evidence): number[] => {
    const setting = Object.keys(values).flatMap((name) => file.assignmentsTo(name).map(({ line }) => line));
    const resting = [...onlyPlaces(code), ...setting];
    if (resting.length) return resting;
    if (code) return onlyPlaces(comments);
    if (absent) return [...onlyPlaces(absent), ...onlyPlaces(around)];
    return names.flatMap((name) => file.declarationOf(name) ?? file.linesWith(name).slice(0, 1));
  };
  return new Map([...items].map(([id, each]) => [id, [...new Set(linesOf(each))].sort((a, b) => a - b)]));
}
