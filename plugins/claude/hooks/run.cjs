// Runs the `context-graph` command of the PATH. A plug-in is on in every repository, so it never runs one's own copy.
const { spawnSync } = require("node:child_process");
const { existsSync, realpathSync } = require("node:fs");
const { basename, delimiter, isAbsolute, join } = require("node:path");
const { pathToFileURL } = require("node:url");

const MISSING =
  "The context-graph plug-in does nothing until the `context-graph` command is installed and on the PATH.";
const args = process.argv.slice(2);
const command = (process.env.PATH ?? "")
  .split(delimiter)
  .filter((folder) => isAbsolute(folder))
  .map((folder) => join(folder, "context-graph"))
  .find((file) => existsSync(file));

if (!command) {
  if (args[1] === "SessionStart") console.log(JSON.stringify({ systemMessage: MISSING }));
} else if (basename(realpathSync(command)) === "run.js") {
  // An agent waits for this at every step, so it is spared a second start of Node.js.
  import(pathToFileURL(command).href);
} else {
  // pnpm, and npm on Windows, install a script that starts the command.
  const options = { stdio: "inherit", windowsHide: true };
  if (process.platform === "win32") spawnSync(`"${command}" ${args.join(" ")}`, { ...options, shell: true });
  else spawnSync(command, args, options);
}
