import { expect, test } from "vitest";
import { hexOf } from "../../src/evidence/evidence.js";
import { linesToShow } from "../../src/evidence/lines.js";
import { printOfName } from "../../src/evidence/prints.js";

const code = hexOf(["10.3.0", "musl", "allocator", "profiling", "static_build"].map(printOfName));
const shown = (...lines) => linesToShow(new Map([[0, { code }]]), lines.join("\n")).get(0);

test("a line that has only taken on the item's old version is not shown as its evidence", () => {
  expect(shown('parser = "10.3.0"', "[musl.allocator]", 'features = ["profiling"]')).toEqual([2, 3]);
});

test("one word in common with another file shows nothing there", () => {
  expect(shown("let profiling = true;")).toEqual([]);
  expect(shown("link(musl, allocator, profiling);")).toEqual([1]);
});
