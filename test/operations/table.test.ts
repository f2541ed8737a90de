import { readdirSync, readFileSync } from "node:fs";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { hubOperations } from "../../src/operations/hub-table.js";
import { privateOperations } from "../../src/operations/private-table.js";
import { operations } from "../../src/operations/table.js";
import { OFFERS } from "./offers.js";

const DOORS = ["cli", "mcp", "http", "library"];
const NAMES = [
  ...Object.keys(operations),
  ...Object.keys(privateOperations).map((name) => `me.${name}`),
  ...Object.keys(hubOperations).map((name) => `hub.${name}`),
];
const PREFIXES = { operations: "", privateOperations: "me.", hubOperations: "hub." };

function sourceOf(door) {
  return readdirSync(`src/doors/${door}`, { recursive: true })
    .filter((file) => file.endsWith(".ts"))
    .map((file) => readFileSync(`src/doors/${door}/${file}`, "utf8"))
    .join("\n");
}

function offeredBy(door) {
  const calls = sourceOf(door).matchAll(/\b(operations|privateOperations|hubOperations)\.(\w+)/g);
  return new Set([...calls].map(([, table, name]) => PREFIXES[table] + name));
}

/** The files and packages that `entry` loads: up front, or with `lazily` at any time. */
async function loadedBy(entry, { lazily = false } = {}) {
  const { metafile } = await build({
    entryPoints: [entry],
    bundle: true,
    platform: "node",
    format: "esm",
    packages: "external",
    metafile: true,
    write: false,
  });
  const loaded = new Set([entry]);
  for (const file of loaded) {
    for (const { path, kind } of metafile.inputs[file]?.imports ?? [])
      if (lazily || kind !== "dynamic-import") loaded.add(path);
  }
  return [...loaded];
}

test("each operation is offered by the doors that offers.ts lists", () => {
  const offered = new Map(DOORS.map((door) => [door, offeredBy(door)]));
  const real = NAMES.map(
    (name) => `${name}: ${DOORS.filter((door) => offered.get(door).has(name)).join(" ")}`,
  );
  const listed = OFFERS.flatMap(({ doors, operations }) =>
    operations.split(" ").map((name) => `${name}: ${doors}`),
  );
  expect(listed.sort()).toEqual(real.sort());
});

test("each gap has a reason", () => {
  expect(OFFERS.filter(({ doors, gap }) => doors !== DOORS.join(" ") && !gap)).toEqual([]);
});

test.each(DOORS)("the %s door reaches the engine's operations only through the table", (door) => {
  // These parse input or render a result.
  const allowed =
    /^(type .*|[A-Z_]+|parseNoteLines|checkChoice|checkCount|describeLost|describePushed|describePulled)$/;
  const source = sourceOf(door);
  const imported = [
    ...source.matchAll(/^import ([^;]+) from "[./]+\/engine\/(?!workspace\/(?!dry-run|metrics))/gm),
  ]
    .filter(([, names]) => !names.startsWith("type "))
    .flatMap(([, names]) => names.split(/[{},]/).map((name) => name.trim()));
  expect(imported.filter((name) => name && !allowed.test(name))).toEqual([]);
  expect(source).not.toMatch(/import\("[./]+\/engine\//);
});

test("the web server, with its MCP, cannot load the private operations", async () => {
  const reachable = await loadedBy("src/doors/http/server.ts", { lazily: true });
  expect(reachable).toEqual(
    expect.arrayContaining(["src/doors/mcp/server.ts", "src/operations/handlers/sync.ts"]),
  );
  expect(reachable.filter((file) => /^src\/(doors|operations)\/.*private/.test(file))).toEqual([]);
});

test("a repository's web server cannot load the hub's operations, and the hub's loads no driver up front", async () => {
  expect(await loadedBy("src/doors/http/server.ts", { lazily: true })).not.toContain(
    "src/operations/hub-table.ts",
  );
  for (const entry of ["mcp/stdio", "cli/commands/query", "http/hub/server"])
    expect(await loadedBy(`src/doors/${entry}.ts`)).not.toContain("pg");
});

test.each(["table", "private-table", "hub-table"])("%s.ts loads no handler up front", async (name) => {
  const entry = `src/operations/${name}.ts`;
  expect(await loadedBy(entry)).toEqual([entry, "src/operations/operation.ts"]);
});

test.each([
  ...["stats", "why", "query", "contribute", "sync"].map((name) => `doors/cli/commands/${name}`),
  "doors/hooks/main",
  "engine/read/inspect",
  "engine/read/why",
  "engine/read/query",
  "operations/handlers/contribute",
  "operations/handlers/sync",
])("%s starts without zod", async (file) => {
  expect((await loadedBy(`src/${file}.ts`)).filter((name) => /\bzod\b/.test(name))).toEqual([]);
});
