import type { Contribution, Note } from "../engine/curate/contribute.js";
import { request } from "./api.js";

const OUTCOMES: Record<Contribution["outcome"], string> = {
  added: "Learned.",
  reinforced: "It knew that already, and counted one more observation.",
  forgotten: "That fact was forgotten, and stays hidden until it is restored.",
  superseded: "That fact was superseded, and stays hidden until it is restored.",
  corrected: "It said that once and was corrected, so yours is not stored. Edit it to change it back.",
  purged: "That text was purged, so it is not stored.",
};

/** Stores a note as a person's: it names no agent. `said` tells them how what is stored differs from what they typed. */
export async function addNote(
  { text, paths, category }: Pick<Note, "text" | "paths" | "category">,
  more: Pick<Note, "supersedes" | "distinct" | "seen"> = {},
): Promise<Contribution & { said: string }> {
  const note = { learning: text, paths, category, strict: true, ...more };
  const stored = await request<Contribution & { warnings?: string[] }>("contribute", note);
  const { outcome, paraphrases, spelling, wording, conflicts, warnings = [] } = stored;
  const other = paraphrases ?? spelling ?? wording;
  const said = [
    more.supersedes && "Superseded. The old fact stays as history.",
    !(more.supersedes && outcome === "added") && OUTCOMES[outcome],
    other && `It has other words for it, so yours are not stored: “${other}”`,
    conflicts && "It may contradict an earlier fact: see Review.",
    ...warnings,
  ];
  return { ...stored, said: said.filter(Boolean).join(" ") };
}
