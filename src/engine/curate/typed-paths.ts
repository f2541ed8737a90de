import { UserError } from "../../errors.js";
import type { Tree } from "../../git/tree.js";
import { alternativesOf, isGlob, MAX_GLOBS, matchesGlobs } from "../../graph/globs.js";
import { isWithin, nameOf } from "../../graph/paths.js";
import { checkPaths } from "../draft/note.js";
import {
  existsInProject,
  type ProjectPlace,
  projectPath,
  projectPlace,
  projectTree,
} from "../workspace/project-paths.js";
import type { Workspace } from "../workspace/workspace.js";

/** Takes the globs out of the paths that someone typed. One with no slash matches at any depth below the current folder. */
function splitGlobs(ws: Workspace, typed: readonly string[]): { plain: string[]; globs: string[] } {
  const written = typed.filter((each) => isGlob(each) && !existsInProject(ws, projectPath(ws, each)));
  const globs = written.map((each) => {
    const [, not = "", glob = ""] = /^(!?)(.*)/s.exec(each) ?? [];
    return not + projectPath(ws, /[\\/]/.test(glob) ? glob : `**/${glob}`);
  });
  if (globs.length > MAX_GLOBS || globs.some((glob) => !alternativesOf(glob).length))
    throw new UserError("The globs are too many or too long.", "Give a few short ones, or a folder.");
  return { plain: typed.filter((each) => !written.includes(each)), globs: [...new Set(globs)] };
}

export interface TypedPlaces {
  places: ProjectPlace[];
  /** The files and folders of `places`, each once. */
  paths: string[];
  globs: string[];
}

/** Checks the paths that people give to a write. The tracked files are listed only if the disk leaves a doubt. */
export class TypedPaths {
  private listed?: Promise<Tree>;
  private readonly places = new Map<string, ProjectPlace>();

  constructor(private readonly ws: Workspace) {}

  /** @param strict Refuses a path that does not exist, where it would only warn. */
  async resolve(typed: readonly string[], strict: boolean): Promise<TypedPlaces> {
    checkPaths(typed);
    const { plain, globs } = splitGlobs(this.ws, typed);
    const places = plain.map((each) => this.place(each)).filter(({ path }) => path);
    const paths = [...new Set(places.map(({ path }) => path))];
    await this.checkExisting(paths, strict);
    const wanted = globs.filter((each) => !each.startsWith("!"));
    const empty: string[] = [];
    for (const glob of wanted)
      if (!(await this.tracked((file) => matchesGlobs([glob], file)))) empty.push(glob);
    // With no file to check it by, a stale item would pass for active.
    if (strict && !paths.length && empty.length && empty.length === wanted.length) {
      throw new UserError(
        `No tracked file matches ${empty.join(" or ")}, so nothing was stored.`,
        "Name a file or folder of the project, or a glob that matches one.",
      );
    }
    for (const glob of empty) this.ws.warnOnce(`${glob} matches no tracked file.`);
    return { places, paths, globs };
  }

  async checkExisting(paths: readonly string[], strict: boolean): Promise<void> {
    for (const path of paths) {
      if (await this.exists(path)) continue;
      if (!strict) {
        this.ws.warnOnce(`${path} does not exist, so the note may be marked stale.`);
        continue;
      }
      const name = nameOf(path).toLowerCase();
      const namesake = await this.tracked((file) => nameOf(file).toLowerCase() === name);
      throw new UserError(
        `${path} does not exist, so nothing was stored.`,
        namesake ? `Do you mean ${namesake}?` : "Name a file or folder of the project, from its root.",
      );
    }
  }

  private place(typed: string): ProjectPlace {
    const place = this.places.get(typed) ?? projectPlace(this.ws, typed);
    this.places.set(typed, place);
    return place;
  }

  private tree(): Promise<Tree> {
    this.listed ??= projectTree(this.ws);
    return this.listed;
  }

  private async tracked(test: (file: string) => boolean): Promise<string | undefined> {
    for (const file of (await this.tree()).files) if (test(file)) return file;
    return undefined;
  }

  /** What a sparse checkout or an absent submodule hides is unknown, not gone. */
  private async exists(path: string): Promise<boolean> {
    if (existsInProject(this.ws, path)) return true;
    const { skipped, submodules } = await this.tree();
    return (
      [...skipped].some((file) => isWithin(file, path)) ||
      [...submodules].some((folder) => isWithin(path, folder) && !existsInProject(this.ws, `${folder}/.git`))
    );
  }
}
