import { Flags } from "@oclif/core";
import { PROVIDER_NAMES } from "../../models/providers.js";
import type { Settings } from "../../settings/settings.js";

/** The flags of every command that may call a language model. */
export const MODEL_FLAGS = {
  extractor: Flags.string({
    summary: `What reads the sources: auto, rules, neural, ${PROVIDER_NAMES.join(", ")}.`,
    helpValue: "NAME",
    helpGroup: "MODEL",
  }),
  model: Flags.string({ summary: "The provider's model.", helpValue: "NAME", helpGroup: "MODEL" }),
  "max-calls": Flags.integer({
    summary: "Call the model at most this many times. The default is 50.",
    min: 0,
    helpValue: "N",
    helpGroup: "MODEL",
  }),
};

/** The settings that those flags give. They are checked with the rest of the settings. */
export function modelSettings(flags: Record<string, unknown>): Partial<Settings> {
  return {
    extractor: flags.extractor,
    model: flags.model,
    maxCalls: flags["max-calls"],
  } as Partial<Settings>;
}
