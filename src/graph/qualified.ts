/** Across repositories, an id or a path is written `REPOSITORY:ID`. */

const NAME = /^\w[\w.-]*(\/\w[\w.-]*)*$/;
const MAX_NAME = 200;

/** Such as `shop` or `acme/shop`. `file` is taken, since the id of a file's node starts so. */
export function isRepositoryName(name: string): boolean {
  return name.length <= MAX_NAME && NAME.test(name) && name !== "file";
}

/** A name, `acme/*` for all below `acme`, or `*`. */
export function isRepositoryPattern(pattern: string): boolean {
  return isRepositoryName(pattern.replace(/(^|\/)\*$/, "$1any"));
}

export function qualified(repository: string, idOrPath: string): string {
  return `${repository}:${idOrPath}`;
}

/** A path may hold a colon of its own, so only the name of a known repository counts as one. */
export function unqualified(
  text: string,
  known: { has(name: string): boolean },
): { repository?: string; bare: string } {
  const colon = text.indexOf(":");
  const repository = text.slice(0, Math.max(0, colon));
  return known.has(repository) ? { repository, bare: text.slice(colon + 1) } : { bare: text };
}

/** The start of an id, after its repository if it has one. */
export function shortened(id: string, length: number): string {
  return id.slice(0, id.indexOf(":") + 1 + length);
}

/** An id without its repository, if it has one. No id holds a colon of its own. */
export function bareId(id: string): string {
  return id.slice(id.lastIndexOf(":") + 1);
}
