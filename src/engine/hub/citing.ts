import { type Citation, webAddress } from "../../graph/citation.js";
import { fileLink, type Hosting, linkOf } from "../../graph/forge-links.js";
import { unqualified } from "../../graph/qualified.js";
import type { Item } from "../../graph/standing.js";
import type { HubRepository } from "../../replica/hub.js";
import type { Entry } from "../../retrieve/bundle.js";
import { aboutOf } from "./about.js";

export function hostingOf(repository: HubRepository): Hosting {
  const forge = webAddress(repository.web);
  return forge ? { forge, software: aboutOf(repository).software === "gitlab" ? "gitlab" : "github" } : {};
}

/** Makes a hub's rows fit to show: each citation leads to its own forge, and paths are as their repository has them. */
export class Citing {
  private readonly repositories: Map<string, HubRepository>;

  constructor(repositories: readonly HubRepository[]) {
    this.repositories = new Map(repositories.map((each) => [each.name, each]));
  }

  source<S extends Citation>(source: S, where = source.where): S {
    const repository = this.repositories.get(source.repository ?? "");
    const hosting = repository ? hostingOf(repository) : {};
    const url =
      source.kind === "comment"
        ? fileLink(hosting, source.ref, Number(where?.slice(1)))
        : linkOf({ ...source, where }, hosting);
    return { ...source, url };
  }

  sourced<T extends { sources: Citation[] }>(thing: T): T {
    return { ...thing, sources: thing.sources.map((source) => this.source(source)) };
  }

  item<I extends Item>(item: I): I {
    const bare = (path: string): string => this.bare(path);
    return { ...this.sourced(item), paths: item.paths.map(bare), globs: item.globs?.map(bare) };
  }

  entry(entry: Entry): Entry {
    if (entry.kind === "item")
      return {
        ...this.sourced(entry),
        item: this.item(entry.item),
        warning: entry.warning && this.bare(entry.warning),
      };
    if (entry.kind !== "passage") return this.sourced(entry);
    const { passage, sources } = entry;
    return {
      ...entry,
      sources: sources.map((source) => this.source(source, passage.where)),
      passage: { ...passage, source: this.source(passage.source, passage.where) },
    };
  }

  /** A path, or a text that starts with one. */
  private bare(text: string): string {
    return unqualified(text, this.repositories).bare;
  }
}
