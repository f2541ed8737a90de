#!/usr/bin/env node
import { createRequire } from "node:module";

const require = createRequire(import.meta.url);
// Importing it would evaluate its streams too.
const { existsSync } = require("node:fs");
const load = require("./load.cjs");
const argv = process.argv.slice(2);
const asksForHelp = argv.includes("--help") || argv.includes("-h");
if (argv[0] === "hook" && !asksForHelp) {
  // An agent runs this at every step: it is spared oclif's start-up, and even a broken install exits 0.
  try {
    const hook = load("hook");
    await hook.exported.runHook(argv[1], argv[2]);
    await hook.keepCache();
  } catch (error) {
    console.error(error);
  }
} else if (!existsSync(new URL("../dist/cli.cjs", import.meta.url))) {
  console.error(
    "Error: This copy of context-graph has not been built, as happens when npm's scripts are off.",
  );
  console.error(
    "Install it from a tarball, or again with --ignore-scripts=false. In a clone, run `npm run build`.",
  );
  process.exitCode = 1;
} else {
  const everyday = !asksForHelp && /^(stats|why|query|contribute|sync|guard)$/.test(argv[0]);
  const cli = load("cli", everyday ? argv[0] : undefined);
  await cli.exported.main(argv);
  if (!process.exitCode) await cli.keepCache();
}
