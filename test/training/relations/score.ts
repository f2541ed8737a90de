import { findEntities, joinNetworks } from "../../../src/extract/entities.js";
import { inferNetwork } from "../../../src/extract/neural/network.js";
import { modelCacheFolder } from "../../../src/models/model-cache.js";

export const SOURCE = {
  cache: modelCacheFolder(),
  hub: process.env.HF_ENDPOINT || "https://huggingface.co",
  retry: true,
};

/** What the tier stores for a note: the rules' network and its own. */
export const withNeural = (model, bar?) => async (text) =>
  joinNetworks([findEntities(text), await inferNetwork(model, text, bar)]);

/** Prints how many of the passages' edges are read as exact triples. An end may go by any of its aliases. */
export async function score(name, passages, read, counts = (_relation) => true) {
  let [right, found, stated] = [0, 0, 0];
  for (const passage of passages) {
    const { entities, edges } = await read(passage.text);
    const isCalled = (end, wanted) =>
      [end, ...(entities.find((each) => each.name === end)?.aliases ?? [])].some(
        (each) => each.toLowerCase() === wanted.toLowerCase(),
      );
    const [given, wanted] = [edges, passage.edges].map((all) =>
      all.filter(({ relation }) => counts(relation)),
    );
    right += wanted.filter(({ from, relation, to }) =>
      given.some((edge) => edge.relation === relation && isCalled(edge.from, from) && isCalled(edge.to, to)),
    ).length;
    found += given.length;
    stated += wanted.length;
  }
  const [precision, recall, f1] = [right / found, right / stated, (2 * right) / (found + stated)].map((n) =>
    n.toFixed(2),
  );
  console.log(
    `${name}: precision ${precision}, recall ${recall}, F1 ${f1} (${right} of ${found} found, ${stated} stated)`,
  );
}
