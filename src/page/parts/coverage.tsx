import type { JSX } from "preact";
import type { Selection } from "../../graph/page-graph.js";
import { useSession } from "../session.js";
import { counted, figure } from "../words.js";
import { Prose } from "./prose.js";

function described({ path, category, around, depth }: Selection): string {
  const parts = [
    category !== undefined && `of the category ${category}`,
    path !== undefined && `about \`${path}\``,
    around !== undefined && `within ${counted(depth ?? 2, "step")} of \`${around}\``,
  ];
  return parts.filter(Boolean).join(", ");
}

/** Says on every screen that the page holds less than the whole graph, if it does. */
export function Coverage(): JSX.Element {
  const { graph, offline } = useSession();
  const { selection, omitted } = graph.scope;
  return (
    <>
      {selection && (
        <p class="banner">
          <strong>This is part of the graph:</strong> {figure(graph.items.length)} of{" "}
          {counted(selection.outOf, "fact")}, those <Prose text={described(selection)} />.
        </p>
      )}
      {omitted > 0 && (
        <p class="banner">
          This page holds the best {figure(graph.nodes.size)} of {figure(graph.nodes.size + omitted)} nodes.{" "}
          {!offline && "Ask searches them all."}
        </p>
      )}
    </>
  );
}
