import { execSync } from "node:child_process";

/**
 * Installs all that a folder's lock file lists, and runs no script of it. An npm that runs this build hands down its own
 * flags, such as --global, so each one that matters is set again.
 */
export function installLocked(folder) {
  const flags =
    "--global=false --dry-run=false --ignore-scripts --include=dev --include=optional --engine-strict=false";
  execSync(`npm ci --prefix . ${flags} --no-audit --no-fund --loglevel=error`, {
    cwd: folder,
    // In a project's install, npm refuses this one whatever the flags say.
    env: { ...process.env, npm_config_allow_scripts: undefined },
    stdio: ["ignore", 2, 2],
  });
}
