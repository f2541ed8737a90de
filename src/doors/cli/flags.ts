import { Args, Flags } from "@oclif/core";

export const ID_ARG = {
  id: Args.string({
    description: "The item's id, or any unique start of it.",
    required: true,
    ignoreStdin: true,
  }),
};

export const REBALANCE_FLAG = {
  rebalance: Flags.boolean({
    summary: "Split the topics that mining overfills.",
    default: true,
    allowNo: true,
  }),
};

/** For a flag that can be repeated. It takes one value each time, so that it never swallows an argument. */
export const REPEATABLE = { multiple: true, multipleNonGreedy: true } as const;

export const HOOK_KIND_ARG = {
  kind: Args.string({
    description: "Which hooks. An agent's hooks are set up by `connect`.",
    options: ["git"],
    default: "git",
    ignoreStdin: true,
  }),
};

export const DOCUMENT_ARG = {
  document: Args.string({
    description: "Its name, or the start of its id.",
    required: true,
    ignoreStdin: true,
  }),
};

export const HUB_FLAGS = {
  hub: Flags.boolean({ summary: "Ask the hub, across repositories.", helpGroup: "HUB" }),
  repo: Flags.string({
    summary: "Ask the hub about this repository alone, or all of `acme/*`. Repeatable.",
    helpValue: "NAME",
    helpGroup: "HUB",
    ...REPEATABLE,
  }),
};

export const FORCE_FLAG = {
  force: Flags.boolean({
    summary: "Take a clone's commit even if the hub has a later one, or another history.",
  }),
};
