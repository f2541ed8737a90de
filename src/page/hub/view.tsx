import { type ComponentChildren, createContext, type JSX } from "preact";
import { useContext } from "preact/hooks";
import type { Held } from "../../engine/hub/inspect.js";
import { Heading } from "../parts/states.js";
import { go, linkWith } from "../route.js";

/** What every screen of the hub may use. */
interface View {
  repositories: Held[];
  /** The chosen repository or group; empty for all. */
  within: string;
  params: URLSearchParams;
}

export const ViewContext = createContext<View | undefined>(undefined);

export function useView(): View {
  return useContext(ViewContext) as View;
}

/** The owners that have some of the repositories, but not all, as patterns. */
function groupsOf(names: string[]): string[] {
  const sizes = new Map<string, number>();
  for (const name of names.filter((each) => each.includes("/"))) {
    const group = name.replace(/[^/]+$/, "*");
    sizes.set(group, (sizes.get(group) ?? 0) + 1);
  }
  return [...sizes].flatMap(([group, size]) => (size > 1 && size < names.length ? group : []));
}

/** A screen's heading, with the choice of repositories beside it. */
export function PickerHeading({
  title,
  children,
}: {
  title: string;
  children: ComponentChildren;
}): JSX.Element {
  const { repositories, within } = useView();
  const names = repositories.map(({ name }) => name);
  const choices = new Set([...groupsOf(names), ...names, ...(within ? [within] : [])]);
  return (
    <div class="heading split">
      <Heading title={title}>{children}</Heading>
      <select
        aria-label="Repository"
        value={within}
        onChange={({ currentTarget }) => go(linkWith({ in: currentTarget.value }))}
      >
        <option value="">All repositories</option>
        {[...choices].map((name) => (
          <option key={name} value={name}>
            {name}
          </option>
        ))}
      </select>
    </div>
  );
}

/** A repository's name, which narrows the screen to it. */
export function RepositoryTag({ name }: { name?: string }): JSX.Element | null {
  if (!name) return null;
  return (
    <a class="badge repository" href={linkWith({ in: name })} title={`Only ${name}`}>
      {name}
    </a>
  );
}
