import { lstatSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, isAbsolute, relative, resolve, sep } from "node:path";
import type { Place } from "../../engine/workspace/place.js";
import { realOrPlanned } from "../../engine/workspace/project-paths.js";
import { UserError } from "../../errors.js";
import { isGitFolder } from "../../graph/paths.js";

/** The real path for `typed`, once it is sure to lie in the project or an allowed folder, and not in `.git`. */
export function confine({ root, cwd, inGit }: Place, allow: readonly string[], typed: string): string {
  // Desktop clients start servers in the home or root folder, which nobody meant to open up.
  const accidental = !inGit && (dirname(root) === root || root === realOrPlanned(homedir()));
  const folders = [
    ...(accidental ? [] : [root]),
    ...allow.map((folder) => realOrPlanned(resolve(cwd, folder))),
  ];
  const holds = (full: string): boolean =>
    folders.some((folder) => {
      const path = relative(folder, full);
      const parts = path.split(sep);
      return !isAbsolute(path) && parts[0] !== ".." && !parts.some(isGitFolder);
    });
  const full = realOrPlanned(resolve(cwd, typed.replaceAll("\\", "/")));
  // What is still a link here is a dangling one, which a write would follow.
  if (holds(full) && !lstatSync(full, { throwIfNoEntry: false })?.isSymbolicLink()) return full;
  throw new UserError(
    `${typed} is outside the files that this server may use.`,
    "Name a path in the project, or ask the user to start the server with --allow FOLDER.",
  );
}
