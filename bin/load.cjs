// Loads a bundle with its V8 code cache, which shortens its start-up by a third.
const fs = require("node:fs");
const { createRequire, wrap } = require("node:module");
const { dirname, join } = require("node:path");
const { Script } = require("node:vm");

const DIST = join(__dirname, "../dist");

/** Beside the bundle, or else with the user's other caches, since root may have installed the package. */
function* placesOf(cacheName) {
  yield join(DIST, cacheName);
  const caches = process.env.XDG_CACHE_HOME || join(require("node:os").homedir(), ".cache");
  yield join(caches, "context-graph/code", cacheName);
}

function readCache(cacheName) {
  try {
    for (const file of placesOf(cacheName)) if (fs.existsSync(file)) return fs.readFileSync(file);
  } catch {
    // No home folder, or a file of another user's: the bundle is compiled.
  }
}

/** V8 does not check a cache's bytes, so the file gets its name only when it is whole. */
async function writeCache(cacheName, make) {
  for (const file of placesOf(cacheName)) {
    const partial = `${file}.${process.pid}.part`;
    let descriptor;
    try {
      fs.mkdirSync(dirname(file), { recursive: true });
      descriptor = fs.openSync(partial, "wx", 0o644);
    } catch {
      continue;
    }
    try {
      fs.writeFileSync(descriptor, await make());
      fs.fsyncSync(descriptor);
      fs.closeSync(descriptor);
      return fs.renameSync(partial, file);
    } finally {
      fs.rmSync(partial, { force: true });
    }
  }
}

/**
 * @param name A file in dist, without its `.cjs`.
 * @param use Names a cache of its own, for the functions that this use runs. Until it is made, the common one serves.
 */
module.exports = function load(name, use = "common") {
  const filename = join(DIST, `${name}.cjs`);
  const source = fs.readFileSync(filename, "latin1");
  // V8 accepts a cache from another minor version of Node.js, or of another source of the same length, and crashes on
  // it. So only the very same ones find this file. A bundle ends with its own hash.
  const ending = `${source.slice(-12)}-${process.version}-${process.platform}-${process.arch}.cache`;
  const cacheName = `${name}-${use}-${ending}`;
  const own = readCache(cacheName);
  const cachedData = own ?? readCache(`${name}-common-${ending}`);
  const script = new Script(wrap(source), { filename, cachedData });
  const bundle = { exports: {}, loaded: true };
  // oclif requires this file to find the commands in it.
  require.cache[filename] = bundle;
  script.runInThisContext()(bundle.exports, createRequire(filename), bundle, filename, dirname(filename));

  /** Makes the cache if there is none. It holds the functions that have run, and `warm` runs those of everyday use. */
  async function keepCache() {
    // What is compiled under V8's flags is of no use without them.
    if (own || /--(?!input-type)/.test(`${process.env.NODE_OPTIONS} ${process.execArgv}`)) return;
    const make = async () => {
      await bundle.exports.warm?.();
      return script.createCachedData();
    };
    // A full disk costs only speed.
    await writeCache(cacheName, make).catch(() => {});
  }
  return { exported: bundle.exports, script, keepCache };
};
