import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Problem } from "./api.js";
import type { Graph } from "./graph.js";
import { useKeys } from "./keys.js";
import { Coverage } from "./parts/coverage.js";
import { Detail } from "./parts/detail.js";
import { FactEditor } from "./parts/fact-editor.js";
import { Prose } from "./parts/prose.js";
import { Sidebar } from "./parts/sidebar.js";
import { Toast } from "./parts/toast.js";
import { useRoute } from "./route.js";
import { SCREENS, type Screen } from "./screens/screens.js";
import { useKeptScroll } from "./scrolling.js";
import { type Notice, SessionContext } from "./session.js";

interface AppProps {
  graph: Graph;
  offline: boolean;
  problem?: Problem;
  theme: [dark: boolean, toggle: () => void];
}

export function App({ graph, offline, problem, theme: [dark, toggleTheme] }: AppProps): JSX.Element {
  const route = useRoute();
  const [{ writes, notice }, setWritten] = useState<{ writes: number; notice?: Notice }>({ writes: 0 });
  const [returns, setReturns] = useState(0);
  // The work tree has no live feed, but whoever changed it was in another window.
  useEffect(() => addEventListener("focus", () => setReturns((count) => count + 1)), []);
  const revision = useMemo(() => ({}), [graph, writes, returns]);
  const session = useMemo(() => {
    const wrote = (notice: Notice): void => setWritten(({ writes }) => ({ writes: writes + 1, notice }));
    return { graph, route, offline, dark, revision, wrote };
  }, [graph, route, offline, dark, revision]);
  const screens = SCREENS.filter(({ needsServer }) => !(offline && needsServer));
  const screen = screens.find(({ id }) => id === route.screen) ?? (screens[0] as Screen);
  const selected = route.params.get("node");
  useKeys(screens.map(({ id }) => id));
  useKeptScroll(route.place);
  useEffect(() => {
    document.title = `${screen.title} · ${graph.project.name}`;
  }, [screen, graph.project.name]);

  return (
    <SessionContext.Provider value={session}>
      <div class="shell">
        <Sidebar screens={screens} current={screen} live={!problem} toggleTheme={toggleTheme} />
        <main key={screen.id}>
          {problem && (
            <p class="banner warning" role="alert">
              <Prose text={`${problem.message} ${problem.hint ?? ""} This is the graph as last seen.`} />
            </p>
          )}
          <Coverage />
          <screen.View />
        </main>
        {selected && <Detail key={selected} id={selected} />}
        <FactEditor />
        {notice && <Toast key={writes} notice={notice} />}
      </div>
    </SessionContext.Provider>
  );
}
