import type { Adr } from "./document/adr/adr.js";
import { adrItems } from "./document/adr/items.js";
import { anchorsOf, type PathExists } from "./document/anchors.js";
import type { Document } from "./document/outline.js";
import { type Scope, scopeOf } from "./document/rule-files.js";
import { findRules } from "./document/rules.js";
import { matchCue } from "./document/statement-cues.js";
import { findStatements, type Statement } from "./document/statements.js";
import { findEntities, joinNetworks, type Network } from "./entities.js";
import type { Extraction, FoundEntity, FoundItem } from "./extraction.js";
import { knownName } from "./known-names.js";

export const MAX_EDGES = 30;
const MAX_ITEMS = 40;
/** For what its author set down as a rule: in a rule file, or on a line such as `Rule: …`. */
const MAX_RULES = 200;
const MARKED =
  /^(?:\w+ )?(?:rule|convention|policy|invariant|constraint|boundary|decision|gotcha|pitfall) ?:/i;
/** Links and roles of AsciiDoc and reStructuredText, in a text that their parsers could not read. */
const RAW_MARKUP = /`_|:[a-z]+:`|\b(?:link|xref|https?):\S*\[|<</;
/** The verbs of the relations that are worth committing from a document's prose. */
const RELATES =
  /\b(?:depends? (?:up)?on|rel(?:y|ies) on|owned by|maintained by|owns|part of|replace[sd]|supersede[sd]|migrated|switched|built on|backed by|(?:located|hosted|deployed) (?:in|at|on)|runs on|uses|calls|(?:writes|publishes|talks|connects) to|reads from|stores|caused)\b/;
/** Names from code and bare acronyms are everywhere in prose, and search finds them without a record. */
export function isNotable(entity: FoundEntity, text: string): boolean {
  if (entity.type === "Time" || text.includes(`\`${entity.name}`)) return false;
  return entity.aliases !== undefined || !/^[\p{Lu}\d_.-]+s?$/u.test(entity.name);
}

function notable(text: string): Network {
  const found = findEntities(text);
  const entities = found.entities.filter((entity) => isNotable(entity, text));
  const names = new Set(entities.map((entity) => entity.name));
  return {
    entities,
    edges: found.edges.filter(
      (edge) => names.has(edge.from) && names.has(edge.to) && edge.relation !== "related_to",
    ),
  };
}

/** The things in an item that are certainly names: a heading's capitals or a quoted word do not make one. */
export function namedIn(item: FoundItem): Network {
  const certain = ({ name }: FoundEntity): boolean =>
    knownName(name) !== undefined || /^\p{Lu}\p{Ll}+\p{Lu}\S*$/u.test(name);
  return { entities: notable(item.text).entities.filter(certain), edges: [] };
}

/** The edges that a document's prose states, with only the entities at their ends. */
function statedNetwork(document: Document): Network {
  const blocks = document.blocks.filter(
    (block) => block.kind !== "heading" && !block.quoted && RELATES.test(block.text),
  );
  const found = joinNetworks(blocks.map((block) => notable(block.text)));
  const edges = found.edges.slice(0, MAX_EDGES);
  const ends = new Set(edges.flatMap((edge) => [edge.from, edge.to]));
  return { entities: found.entities.filter((entity) => ends.has(entity.name)), edges };
}

/** A record is an Idea, named by its title, that chose and rejected the options which are named things. */
function adrExtraction(document: Document, adr: Adr, exists: PathExists): Extraction {
  if (adr.status === "unsettled" || adr.status === "template") return { items: [], entities: [], edges: [] };
  const { items, chosen, rejected } = adrItems(document, adr, exists);
  const verdict = (relation: string, option: string): Network => {
    const name = option.replace(/^use /i, "");
    const entity = knownName(name) ?? (/^\p{Lu}\S+$/u.test(name) ? { name, type: "Artifact" } : undefined);
    if (!entity || name.toLowerCase() === adr.title.toLowerCase()) return { entities: [], edges: [] };
    const edges = [{ from: adr.title, relation, to: entity.name }];
    return { entities: [{ name: adr.title, type: "Idea" }, entity], edges };
  };
  const networks = [verdict("chose", chosen), ...rejected.map((option) => verdict("rejected", option))];
  return { items, ...joinNetworks([...networks, ...items.slice(0, 1).map(namedIn)]) };
}

/** Text this short was pasted for its own sake, so its names are kept as a note's are. */
export const NOTE_LENGTH = 2000;

export interface DocumentExtraction extends Extraction {
  /** How many statements were past the limit on items. */
  leftOut?: number;
}

export interface DocumentOptions {
  /** Its header, if it is a decision record. */
  adr?: Adr;
  exists: PathExists;
  pasted?: boolean;
  /** Whether an earlier reading made an item of this text. The limit never drops one of those. */
  wasKept?: (text: string) => boolean;
}

function rulesOf(document: Document, scope: Scope): Statement[] {
  const rules = findRules(document, scope);
  return [...new Map(rules.map((rule) => [rule.text, rule])).values()].map(({ text, block, headings }) => {
    const category = matchCue(text, { inward: true, guide: true, reason: true })?.category ?? "convention";
    return { found: { text, category, score: 0.7, where: block.where }, links: block.links, headings };
  });
}

/** The best statements that the limit has room for, after all that were items already. */
function withinLimit(
  statements: readonly Statement[],
  areRules: boolean,
  wasKept: DocumentOptions["wasKept"],
): Statement[] {
  const best = statements.toSorted((a, b) => (b.found.score ?? 0) - (a.found.score ?? 0));
  if (best.length <= MAX_ITEMS) return best;
  const kept = new Set(best.filter(({ found }) => wasKept?.(found.text)));
  for (const each of best)
    if (kept.size < (areRules || MARKED.test(each.found.text) ? MAX_RULES : MAX_ITEMS)) kept.add(each);
  return [...kept];
}

/** What the rules find in a document. */
export function extractDocument(document: Document, options: DocumentOptions): DocumentExtraction {
  const { adr, exists, pasted, wasKept } = options;
  const decided = adr && adrExtraction(document, adr, exists);
  // An accepted record with no section for its decision is read as any other document.
  if (decided && (decided.items.length || adr.status !== "accepted")) return decided;
  const scope = pasted ? undefined : scopeOf(document);
  const statements = (scope ? rulesOf(document, scope) : findStatements(document)).filter(
    ({ found }) => !document.unparsed || !RAW_MARKUP.test(found.text),
  );
  const items = withinLimit(statements, scope !== undefined, wasKept).map(({ found, links, headings }) => {
    // A scoped rule governs its scope, whatever code it names. Globs are kept with the source, so they follow its edits.
    if (scope?.globs.length) return { ...found, paths: [] };
    if (scope?.folder) return { ...found, paths: [scope.folder] };
    return { ...found, paths: anchorsOf(document.name, { text: found.text, links, headings }, exists) };
  });
  const prose = document.blocks
    .filter((block) => block.kind !== "heading" && !block.quoted)
    .map((block) => block.text);
  const networks =
    pasted && prose.join("").length <= NOTE_LENGTH
      ? prose.map(findEntities)
      : [...items.map(namedIn), statedNetwork(document)];
  const leftOut = statements.length - items.length;
  return { items, ...joinNetworks(networks), ...(leftOut > 0 && { leftOut }) };
}
