import type { JSX } from "preact";
import type { Item } from "../../graph/standing.js";
import { linkWith } from "../route.js";
import { useSession } from "../session.js";
import { clipped, day } from "../words.js";
import { Prose } from "./prose.js";

function Other({ id }: { id: string }): JSX.Element {
  const { graph, offline } = useSession();
  const text = (graph.nodes.get(id) ?? graph.history.get(id))?.label;
  if (!text && offline) return <>a fact that this copy does not hold</>;
  return (
    <a href={linkWith({ node: id })}>
      {text ? <Prose text={clipped(text, 140)} /> : "a fact that is hidden now"}
    </a>
  );
}

/** What took a fact's place and when, and whose place it took. */
export function Succession({ item: { id, status, until, supersededBy } }: { item: Item }): JSX.Element {
  const when = until ? ` on ${day(until)}` : "";
  return (
    <>
      {status === "superseded" && (
        <p class="succession">
          {supersededBy ? (
            <>
              Superseded{when} by <Other id={supersededBy} />
            </>
          ) : (
            `Retired${when}, with nothing in its place`
          )}
        </p>
      )}
      {useSession()
        .graph.replacedBy(id)
        .map((old) => (
          <p key={old.id} class="succession">
            Took the place of <Other id={old.id} />
          </p>
        ))}
    </>
  );
}
