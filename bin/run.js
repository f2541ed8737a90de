#!/usr/bin/env node
import { createRequire } from "node:module";

const load = createRequire(import.meta.url)("./load.cjs");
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
} else {
  const everyday = !asksForHelp && /^(stats|why|query|contribute|sync|guard)$/.test(argv[0]);
  const cli = load("cli", everyday ? argv[0] : undefined);
  await cli.exported.main(argv);
  if (!process.exitCode) await cli.keepCache();
}
