// Fails on a known vulnerability in what users get. We bundle devDependencies, so `npm audit --omit=dev` would see
// none of that, and a plain `npm audit` fails on tools that nobody gets. The build's notices tell the two apart.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { NOTICES, packagesIn } from "./build-notices.js";

/** Not in the package, but installed for a user who searches by meaning. */
const FETCHED = /^onnxruntime-(?:node|common)@/;
const shipped = new Set(packagesIn(readFileSync(NOTICES, "utf8")));

function advisoriesIn(folder) {
  const options = { cwd: folder, shell: true, encoding: "utf8" };
  const { stdout, stderr } = spawnSync("npm audit --json --include=dev --package-lock-only", options);
  const { vulnerabilities } = JSON.parse(stdout || "{}");
  if (!vulnerabilities) {
    console.error(`${stderr}Nothing was audited. Run this with a registry that answers \`npm audit\`.`);
    process.exit(2);
  }
  const { packages } = JSON.parse(readFileSync(`${folder}/package-lock.json`, "utf8"));
  return Object.values(vulnerabilities).flatMap(({ name, nodes, via }) =>
    [...new Set(nodes.map((node) => `${name}@${packages[node].version}`))].flatMap((id) =>
      // A name in place of an advisory is a dependency, which has an entry of its own.
      via.filter((cause) => typeof cause === "object").map((advisory) => ({ ...advisory, id })),
    ),
  );
}

const advisories = process.argv.slice(2).flatMap(advisoriesIn);
for (const { id, severity, title, url } of advisories) {
  const reachesUsers = shipped.has(id) || FETCHED.test(id);
  console.log(`${reachesUsers ? "SHIPPED" : "not shipped"}: ${id}, ${severity}: ${title} ${url}`);
  if (reachesUsers) process.exitCode = 1;
}
if (!process.exitCode) console.log(`No advisory names any of the ${shipped.size} packages that we ship.`);
