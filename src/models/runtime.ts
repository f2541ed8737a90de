// The ONNX runtime is several times the size of all the rest, so it is installed on demand, beside the models.
// That place is the same for every way of installing context-graph, and outlives an upgrade.
import { exec } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import type * as Onnx from "onnxruntime-node";
import { errorMessage } from "../errors.js";
import { renameFile } from "../store/disk.js";
import { EmbedderUnavailable } from "./embedder.js";
import type { ModelSource } from "./model-cache.js";

const NAME = "onnxruntime-node";
/** transformers works with no other. */
const VERSION = "1.14.0";
const MANIFEST = { dependencies: { [NAME]: VERSION } };
/** With the hashes, npm installs these bytes or none, whichever registry it is set to. */
export const LOCKED = {
  "node_modules/onnxruntime-node": {
    version: VERSION,
    integrity:
      "sha512-5ba7TWomIV/9b6NH/1x/8QEeowsb+jBEvFzU6z0T4mNsFwdPqXeFUM7uxC6QeSRkEbWu3qEB0VMjrvzN/0S9+w==",
    dependencies: { "onnxruntime-common": "~1.14.0" },
  },
  "node_modules/onnxruntime-common": {
    version: VERSION,
    integrity:
      "sha512-3LJpegM2iMNRX2wUmtYfeX/ytfOzNwAWKSq1HbRrKc9+uqG/FsEA0bbKZl1btQeZaXhC26l44NWpNUeXPII7Ew==",
  },
};
/** Under npx, npm's own flags are in the environment. It refuses `allow-scripts` there, so that is taken out. */
const NPM_CI =
  "npm ci --prefix . --global=false --ignore-scripts --no-audit --no-fund --fetch-retries=0 --loglevel=error";

export const INSTALL_RUNTIME = "`context-graph index` installs it (93 MB).";

const fromHere = createRequire(import.meta.url);

function homeIn(cache: string): string {
  return resolve(cache, `onnxruntime-${VERSION}`);
}

/** The runtime's folder: the one that was installed in `cache`, or one of the same version in reach of this package. */
export function findRuntime(cache: string): string | undefined {
  return [join(homeIn(cache), "node_modules"), ...(fromHere.resolve.paths(NAME) ?? [])]
    .map((modules) => join(modules, NAME))
    .find((folder) => {
      const manifest = join(folder, "package.json");
      return existsSync(manifest) && JSON.parse(readFileSync(manifest, "utf8")).version === VERSION;
    });
}

export function requireRuntime(folder: string): typeof Onnx {
  try {
    return fromHere(folder);
  } catch (error) {
    throw new EmbedderUnavailable(
      `The ONNX runtime in ${folder} does not load: ${errorMessage(error).split("\n")[0]}.`,
      "Where it has no build, as on Alpine, set CONTEXT_GRAPH_EMBEDDINGS to off or ollama.",
    );
  }
}

/** The folder gets its name only when whole, so a killed or parallel install never leaves half a runtime. */
async function install({ cache, onDownload }: ModelSource): Promise<void> {
  const home = homeIn(cache);
  onDownload?.(`Installing the ONNX runtime in ${home} (first use only)`);
  let cwd: string | undefined;
  try {
    mkdirSync(cache, { recursive: true });
    cwd = mkdtempSync(`${home}.part-`);
    const lock = { lockfileVersion: 3, packages: { "": MANIFEST, ...LOCKED } };
    writeFileSync(join(cwd, "package.json"), JSON.stringify(MANIFEST));
    writeFileSync(join(cwd, "package-lock.json"), JSON.stringify(lock));
    await promisify(exec)(NPM_CI, {
      cwd,
      env: { ...process.env, npm_config_allow_scripts: undefined },
      windowsHide: true,
    });
    mkdirSync(home, { recursive: true });
    renameFile(join(cwd, "node_modules"), join(home, "node_modules"));
  } catch (error) {
    if (findRuntime(cache)) return;
    const said = (error as { stderr?: string }).stderr || errorMessage(error);
    const cause = said.replaceAll("npm error ", "").trim().split("\n").slice(0, 3).join("; ");
    throw new EmbedderUnavailable(
      `The ONNX runtime could not be installed: ${cause}.`,
      `Run \`context-graph index\` to try again, with npm on the PATH, or install ${NAME}@${VERSION} in ${home}.`,
    );
  } finally {
    if (cwd) rmSync(cwd, { recursive: true, force: true });
  }
}

/** Whether this is the first time on this machine. Where that cannot be noted, it never is. */
function isFirstMiss(cache: string): boolean {
  try {
    mkdirSync(homeIn(cache), { recursive: true });
    writeFileSync(join(homeIn(cache), "offered"), "", { flag: "wx" });
    return true;
  } catch {
    return false;
  }
}

/**
 * `index` installs it, and other commands say once that it can.
 * @param hasModel The model is here, so an earlier release, which had the runtime, searched by meaning. That goes on
 * unasked.
 */
export async function loadRuntime(source: ModelSource, hasModel: boolean): Promise<typeof Onnx> {
  const { cache } = source;
  let folder = findRuntime(cache);
  if (!folder) {
    const first = isFirstMiss(cache);
    if (!source.retry && !(first && hasModel))
      throw new EmbedderUnavailable("Search by meaning needs the ONNX runtime.", INSTALL_RUNTIME, !first);
    await install(source);
    folder = join(homeIn(cache), "node_modules", NAME);
  }
  const runtime = requireRuntime(folder);
  // The bundled transformers takes it from here: see bin/build-packages.js.
  Reflect.set(globalThis, Symbol.for("context-graph.onnxruntime"), runtime);
  return runtime;
}
