import { type JSX, render } from "preact";
import { App } from "./app.js";
import { useConnection } from "./connection.js";
import { Graph } from "./graph.js";
import { HubApp } from "./hub/app.js";
import { Gate } from "./parts/gate.js";
import { useTheme } from "./theme.js";
import { takeTokenFromLink } from "./token.js";

function Served(): JSX.Element {
  const theme = useTheme();
  const { graph, problem } = useConnection();
  if (!graph || problem?.status === 401) return <Gate problem={problem} />;
  return <App graph={graph} problem={problem} theme={theme} offline={false} />;
}

function Exported({ graph }: { graph: Graph }): JSX.Element {
  return <App graph={graph} theme={useTheme()} offline />;
}

const root = document.getElementById("app") as HTMLElement;
const embedded = document.getElementById("graph-data")?.textContent;
if (embedded) render(<Exported graph={Graph.of(JSON.parse(embedded))} />, root);
else {
  takeTokenFromLink();
  // Pasting the share link into an open tab changes only the fragment.
  addEventListener("hashchange", () => takeTokenFromLink() && location.reload());
  render(document.querySelector("meta[name=context-graph][content=hub]") ? <HubApp /> : <Served />, root);
}
