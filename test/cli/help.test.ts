import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { GROUPS } from "../../src/doors/cli/help.js";
import { Repo } from "../support/repo.js";

const commands = Object.values(JSON.parse(readFileSync("dist/oclif.manifest.json", "utf8")).commands);
const namesIn = (help) => help.match(/(?<=^ {2})[a-z][a-z\d-]*(?= {2})/gm);

test("every command names its group", () => {
  expect(commands.filter(({ group }) => !(group in GROUPS)).map(({ id }) => id)).toEqual([]);
});

test("--help leads with the everyday commands, and lists every command once", () => {
  const { stdout } = Repo.create().cli(["--help"]);
  const everyday = stdout.split("\n\n").find((section) => namesIn(section));
  expect(everyday).toMatch(/^EVERYDAY\n/);
  expect(namesIn(everyday)).toEqual(["init", "connect", "sync", "guard", "why", "query", "contribute"]);
  expect(namesIn(stdout).sort()).toEqual([...new Set(commands.map(({ id }) => id.split(":")[0]))].sort());
});

test("a topic's help lists its commands", () => {
  expect(Repo.create().cli(["me", "--help"]).stdout).toMatch(/^ {2}me add +State a fact/m);
});
