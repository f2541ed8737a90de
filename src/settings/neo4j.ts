const VARIABLES = ["NEO4J_URI", "NEO4J_USERNAME", "NEO4J_PASSWORD"];

/** Only the environment names the server: a repository's config is not trusted with an address. */
export function missingNeo4jVariables(): string[] {
  return VARIABLES.filter((name) => !process.env[name]);
}
