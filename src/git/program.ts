import { existsSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";
import { UserError } from "../errors.js";

export function gitNotFound(): UserError {
  return new UserError("git was not found.", "Install git and put it on the PATH.");
}

/** What to start git as. Windows looks for a bare name in the working folder first, where a repository may have a `git.exe`. */
export function gitProgram(): string {
  if (process.platform !== "win32") return "git";
  const program = (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder.replaceAll('"', ""), "git.exe"))
    .find((file) => isAbsolute(file) && existsSync(file));
  if (!program) throw gitNotFound();
  return program;
}
