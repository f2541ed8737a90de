import { SearchX } from "lucide-preact";
import type { JSX } from "preact";
import type { SharedEntity } from "../../engine/hub/inspect.js";
import { requestList } from "../api.js";
import { useKept } from "../kept.js";
import { FilterBox, TypeLabel } from "../parts/controls.js";
import { More } from "../parts/paged.js";
import { Empty, Pending } from "../parts/states.js";
import { useLoad } from "../requests.js";
import { linkTo, linkWith, replace } from "../route.js";
import { counted } from "../words.js";
import { Sources } from "./findings.js";
import { PickerHeading, RepositoryTag, useView } from "./view.js";

const STEP = 40;
const MOST_NAMED = 8;

function Entity({ name, type, aliases, observations, repositories, sources }: SharedEntity): JSX.Element {
  return (
    <li class="fact">
      <div>
        <a class="fact-text" href={linkTo("ask", { q: name, in: useView().within })} dir="auto">
          {name} {aliases.length > 0 && <small>also {aliases.join(", ")}</small>}
        </a>
        <p class="meta">
          <TypeLabel type={type} />
          <span>{counted(observations, "observation")}</span>
          {repositories.slice(0, MOST_NAMED).map((each) => (
            <RepositoryTag key={each} name={each} />
          ))}
          {repositories.length > MOST_NAMED && <span>and {repositories.length - MOST_NAMED} more</span>}
        </p>
        <details class="receipt">
          <summary>Sources</summary>
          <Sources sources={sources} />
        </details>
      </div>
    </li>
  );
}

export function Entities(): JSX.Element {
  const { params, within } = useView();
  const search = params.get("name") ?? "";
  const path = `entities?${new URLSearchParams({ search, repositories: within })}`;
  const [size, setSize] = useKept(`size ${path}`, STEP);
  const load = (): Promise<{ entities: SharedEntity[]; total: number }> =>
    requestList(path, "entities", size);
  const { value, problem } = useLoad(`entities ${within}`, load, [path, size]);
  return (
    <div class="page">
      <PickerHeading title="Entities">
        Services, libraries and people, and the repositories that name them.
      </PickerHeading>
      <FilterBox label="Filter by name" value={search} onChange={(name) => replace(linkWith({ name }))} />
      {!value && <Pending problem={problem} />}
      {value?.total === 0 && <Empty Icon={SearchX} title="No entities" />}
      {value && value.total > 0 && (
        <ul class="card facts" aria-label="Entities">
          {value.entities.map((entity) => (
            <Entity key={entity.id} {...entity} />
          ))}
        </ul>
      )}
      {value && <More left={value.total - value.entities.length} onClick={() => setSize(size + STEP)} />}
    </div>
  );
}
