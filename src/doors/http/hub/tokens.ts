import { readFileSync } from "node:fs";
import { errorMessage, UserError } from "../../../errors.js";
import { isRepositoryPattern } from "../../../graph/qualified.js";
import { digest } from "../token.js";

const VARIABLE = "CONTEXT_GRAPH_HUB_TOKENS";
const TOKEN = /^[!-~]{16,512}$/;
const FORM =
  "Give each token a line: 16 or more ASCII characters, then the repositories that it sees, such as `acme/shop labs/*` or `*`.";

/** What each token sees, by its hash, so that the time of a look-up tells nothing. */
type Grants = Map<string, string[]>;

/** A message names a line by its number, since any word of it may be a token. */
function parse(text: string, origin: string): Grants {
  const grants: Grants = new Map();
  for (const [at, line] of text.split(/\r\n|[\r\n]/).entries()) {
    const refuse = (fault: string): UserError => new UserError(`Line ${at + 1} of ${origin} ${fault}.`, FORM);
    const [token = "", ...rest] = line
      .replace(/(^|\s)#.*/, "")
      .trim()
      .split(/\s+/);
    const patterns = rest.flatMap((each) => each.split(",")).filter(Boolean);
    if (!token) continue;
    if (line.includes("\0")) throw refuse("is not UTF-8");
    if (!TOKEN.test(token)) throw refuse("does not start with a token that is long enough");
    if (!patterns.length) throw refuse("names no repository");
    if (!patterns.every(isRepositoryPattern)) throw refuse("has a word that is no repository's name");
    if (grants.has(keyOf(token))) throw refuse("repeats a token");
    grants.set(keyOf(token), patterns);
  }
  return grants;
}

function keyOf(token: string): string {
  return digest(token).toString("hex");
}

/** The operator's tokens. The file is read for each request, so that taking out a line shuts its holder out at once. */
export class Tokens {
  private readonly fixed: Grants;
  private last?: { text: string; grants: Grants };
  /** Whether requests need one. An empty file admits nobody. */
  readonly required: boolean;

  /** @param everything A token that sees every repository. */
  constructor(
    private readonly file?: string,
    everything?: string,
  ) {
    const given = process.env[VARIABLE];
    this.fixed = parse(given?.replaceAll(";", "\n") ?? "", VARIABLE);
    if (everything) this.fixed.set(keyOf(everything), ["*"]);
    this.required = [file, everything, given].some((each) => each !== undefined);
    this.inFile();
  }

  /** The patterns that a token sees, or nothing if it is none of ours. */
  visibleTo(token: string): string[] | undefined {
    return this.inFile()?.get(keyOf(token)) ?? this.fixed.get(keyOf(token));
  }

  private inFile(): Grants | undefined {
    if (this.file === undefined) return undefined;
    let text: string;
    try {
      text = readFileSync(this.file, "utf8");
    } catch (error) {
      throw new UserError(`The file of tokens cannot be read: ${errorMessage(error)}`, FORM);
    }
    if (this.last?.text !== text) this.last = { text, grants: parse(text, this.file) };
    return this.last.grants;
  }
}
