// Both releases of better-sqlite3, and the choice between their binaries. It runs as dist/sqlite/lib/driver.cjs.
const { existsSync } = require("node:fs");
const { basename, join } = require("node:path");

const prebuilt = require("./node_modules/better-sqlite3/lib/binding.js").getPrebuildPath();
const platform = prebuilt ? basename(prebuilt, ".node") : `${process.platform}-${process.arch}`;

/** A binary of 12 fits one major version of Node.js, so no other looks in its folder. */
exports.binaryOf12 = (abi = process.versions.modules, target = platform) =>
  join(__dirname, `../abi-${abi}/${target}.node`);

/** The driver and the binary to give it, or nothing if this copy has none for this Node.js. */
exports.choose = () => {
  const binary = exports.binaryOf12();
  if (existsSync(binary)) return { Database: require("better-sqlite3-12"), binary };
  // Below Node-API 10, which came with 22.14, Node.js does not refuse 13's binary: it crashes.
  if (prebuilt && Number(process.versions.napi) >= 10)
    return { Database: require("better-sqlite3"), binary: prebuilt };
};
