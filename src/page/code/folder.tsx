import { File, Folder } from "lucide-preact";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { CodeFolder } from "../../engine/code/code.js";
import { ancestorsOf } from "../../graph/paths.js";
import { tally } from "../../graph/tally.js";
import { FactList } from "../parts/fact.js";
import { Paged } from "../parts/paged.js";
import { linkToPath } from "../route.js";
import { useSession } from "../session.js";
import { counted } from "../words.js";

/** What a folder holds, with how many facts are about each entry. */
export function FolderView({ folder: { path, folders, files } }: { folder: CodeFolder }): JSX.Element {
  const { graph } = useSession();
  const counts = useMemo(
    () =>
      tally(
        graph.items.flatMap(({ paths }) => [
          ...new Set(paths.flatMap((each) => [each, ...ancestorsOf(each)])),
        ]),
      ),
    [graph],
  );
  const entries = [
    ...folders.map((name) => ({ name, Icon: Folder })),
    ...files.map((name) => ({ name, Icon: File })),
  ];
  const own = graph.items.filter(({ paths }) => paths.includes(path));
  return (
    <>
      <Paged all={entries} size={200}>
        {(shown) => (
          <ul class="card entries">
            {shown.map(({ name, Icon }) => {
              const full = path ? `${path}/${name}` : name;
              const count = counts.get(full);
              return (
                <li key={name}>
                  <a href={linkToPath(full, false)}>
                    <Icon size={15} />
                    <span>{name}</span>
                    {count && <small>{counted(count, "fact")}</small>}
                  </a>
                </li>
              );
            })}
          </ul>
        )}
      </Paged>
      {own.length > 0 && (
        <section>
          <h2 class="section">About this folder</h2>
          <FactList items={own} />
        </section>
      )}
    </>
  );
}
