import { Boxes, FolderGit2, Moon, Scale, Search, Sun, Waypoints } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { Held } from "../../engine/hub/inspect.js";
import { request } from "../api.js";
import { useKeys } from "../keys.js";
import { Gate } from "../parts/gate.js";
import { useLoad } from "../requests.js";
import { linkTo, useRoute } from "../route.js";
import { useKeptScroll } from "../scrolling.js";
import { useTheme } from "../theme.js";
import { counted } from "../words.js";
import { Ask, Precedents } from "./ask.js";
import { Entities } from "./entities.js";
import { Repositories } from "./repositories.js";
import { ViewContext } from "./view.js";

const ASK = { id: "ask", title: "Ask", Icon: Search, View: Ask };
const SCREENS = [
  ASK,
  { id: "precedents", title: "Precedents", Icon: Scale, View: Precedents },
  { id: "entities", title: "Entities", Icon: Boxes, View: Entities },
  { id: "repositories", title: "Repositories", Icon: FolderGit2, View: Repositories },
];

/** The page of a hub. It holds no graph and takes no writes: each screen asks the server. */
export function HubApp(): JSX.Element {
  const [dark, toggleTheme] = useTheme();
  const { screen: named, params, place } = useRoute();
  const screen = SCREENS.find(({ id }) => id === named) ?? ASK;
  const load = (): Promise<{ repositories: Held[] }> => request("repositories");
  const { value, problem } = useLoad("repositories", load, [screen]);
  useKeys(SCREENS.map(({ id }) => id));
  useKeptScroll(place);
  useEffect(() => {
    document.title = `${screen.title} · Hub`;
  }, [screen]);
  if (!value) return <Gate problem={problem} />;
  const { repositories } = value;
  const within = params.get("in") ?? "";
  const kept = { in: within, q: params.get("q") ?? "" };
  return (
    <ViewContext.Provider value={{ repositories, within, params }}>
      <div class="shell hub">
        <header class="sidebar">
          <a class="brand" href={linkTo("ask")}>
            <span class="logo">
              <Waypoints size={17} />
            </span>
            <span>
              <strong>Hub</strong>
              <small>{counted(repositories.length, "repository", "repositories")}</small>
            </span>
          </a>
          <nav aria-label="Screens">
            {SCREENS.map(({ id, title, Icon }) => (
              <a
                key={id}
                href={linkTo(id, kept)}
                title={title}
                aria-current={id === screen.id ? "page" : undefined}
              >
                <Icon size={17} />
                <span>{title}</span>
              </a>
            ))}
          </nav>
          <footer>
            <span class="state">Read only</span>
            <button
              type="button"
              class="icon"
              title={dark ? "Light theme" : "Dark theme"}
              onClick={toggleTheme}
            >
              {dark ? <Sun size={16} /> : <Moon size={16} />}
            </button>
          </footer>
        </header>
        <main key={screen.id}>
          <screen.View />
        </main>
      </div>
    </ViewContext.Provider>
  );
}
