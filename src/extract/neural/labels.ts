// What the two classifiers tell apart, in the order of their outputs. A change here needs them trained again.

/** Finer than the graph's types: a part of one's own system stands differently in a sentence than a technology. */
export const SORTS = {
  part: "Artifact",
  technology: "Artifact",
  concept: "Concept",
  event: "Event",
  person: "Person",
  organization: "Organization",
  place: "Place",
} as const;

export type Sort = keyof typeof SORTS;
export const SORT_NAMES = Object.keys(SORTS) as Sort[];

/** A word is outside any name, or begins or continues one of some sort. */
export const TAG_COUNT = 1 + 2 * SORT_NAMES.length;

export const LEARNED_RELATIONS = [
  "depends_on",
  "supersedes",
  "chose",
  "rejected",
  "caused",
  "owned_by",
  "part_of",
  "located_at",
  "participated_in",
  "preceded",
  "references",
] as const;

/** A pair has no relation, or one that runs from the name that comes first, or from the other. */
export const VERDICT_COUNT = 1 + 2 * LEARNED_RELATIONS.length;
