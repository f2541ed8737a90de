import { FolderGit2 } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Held } from "../../engine/hub/inspect.js";
import { FilterBox } from "../parts/controls.js";
import { More } from "../parts/paged.js";
import { ForgeLink } from "../parts/source.js";
import { Empty, Heading } from "../parts/states.js";
import { linkTo } from "../route.js";
import { counted, day, moment } from "../words.js";
import { useView } from "./view.js";

const STEP = 40;

function Repository({
  name,
  forge,
  branch,
  commit,
  committedAt,
  syncedAt,
  graph,
  items,
  passages,
}: Held): JSX.Element {
  return (
    <li class="fact">
      <div>
        <a class="fact-text" href={linkTo("ask", { in: name })}>
          <strong>{name}</strong>
        </a>
        <p class="meta">
          <span>
            {counted(items, "fact")}
            {graph === "mined" && " (mined by rules)"}
          </span>
          <span>{counted(passages, "passage")}</span>
          <span>
            {branch} at {commit?.slice(0, 7)}
            {committedAt && `, ${day(committedAt)}`}
          </span>
          {syncedAt && <span>synced {moment(syncedAt)}</span>}
          <ForgeLink href={forge} />
        </p>
      </div>
    </li>
  );
}

/** Those whose name has `only` in it, or else those that are chosen. */
export function RepositoryList({ only }: { only?: string }): JSX.Element {
  const { repositories, within } = useView();
  const [size, setSize] = useState(STEP);
  const isWithin = (name: string): boolean =>
    !within || (within.endsWith("*") ? name.startsWith(within.slice(0, -1)) : name === within);
  const shown = repositories.filter(({ name }) =>
    only === undefined ? isWithin(name) : name.includes(only.toLowerCase()),
  );
  if (!shown.length) {
    return (
      <Empty Icon={FolderGit2} title="No repository">
        <code>context-graph hub add</code> adds one.
      </Empty>
    );
  }
  return (
    <>
      <ul class="card facts" aria-label="Repositories">
        {shown.slice(0, size).map((each) => (
          <Repository key={each.name} {...each} />
        ))}
      </ul>
      <More left={shown.length - size} onClick={() => setSize(size + STEP)} />
    </>
  );
}

export function Repositories(): JSX.Element {
  const [typed, setTyped] = useState("");
  return (
    <div class="page">
      <Heading title="Repositories">What the hub holds of each, and how fresh it is.</Heading>
      <FilterBox label="Filter by name" value={typed} onChange={setTyped} />
      <RepositoryList only={typed} />
    </div>
  );
}
