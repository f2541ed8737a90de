import type { Evidence } from "../graph/records.js";
import { Code } from "./code.js";
import { printsOf } from "./evidence.js";
import { allPrints } from "./prints.js";
import { Search } from "./search.js";
import { readTokens } from "./tokens.js";

/** From this many prints on, a word or two of them on one line of a file are chance. */
const MANY = 4;

/**
 * Where to show each item in one text, which is read once for all. That is the lines that it rests on; failing those,
 * where its names first stand, or what surrounds the code that it removed.
 */
export function linesToShow<Id>(items: ReadonlyMap<Id, Evidence>, text: string): Map<Id, number[]> {
  const file = new Code(text);
  const hits = new Search(items).linesIn(text);
  // Any line can come to have a number or a version that the item's own line once had.
  const isNumber = (print: number, line: number): boolean =>
    allPrints([readTokens(file.lines[line - 1]?.replace(/[\p{L}_]+/gu, " ") ?? "")]).has(print);
  const onlyPlaces = (hex?: string): number[] => {
    const prints = printsOf(hex);
    const lines = prints.flatMap((print) => {
      const [line, ...others] = hits.get(print) ?? [];
      return line && !others.length && (prints.length < MANY || !isNumber(print, line)) ? [line] : [];
    });
    const isChance = prints.length >= MANY && new Set(lines).size === 1 && lines.length <= 2;
    return isChance && prints.filter((print) => hits.has(print)).length * 2 < prints.length ? [] : lines;
  };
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
