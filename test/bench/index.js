// Runs every benchmark that needs no input, at both sizes. It exits non-zero if one misses its target.
// Those of a real history read the clone that BENCH_CLONE names, such as one of git/git, or else this repository.
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

function run(name, ...args) {
  const script = fileURLToPath(new URL(`${name}.js`, import.meta.url));
  if (spawnSync(process.execPath, [script, ...args], { stdio: "inherit" }).status !== 0) process.exitCode = 1;
}

const clone = process.env.BENCH_CLONE ?? fileURLToPath(new URL("../..", import.meta.url));

for (const items of process.argv[2] ? process.argv.slice(2) : ["10000", "100000"]) {
  for (const name of ["commands", "hook", "hybrid"]) run(name, items);
}
run("edit-hook", clone);
run("guard", clone);
run("neural");
