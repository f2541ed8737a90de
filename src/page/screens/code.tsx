import { ShieldCheck } from "lucide-preact";
import type { JSX } from "preact";
import type { CodeFile, CodeFolder } from "../../engine/code/code.js";
import { fileLink } from "../../graph/forge-links.js";
import { ancestorsOf, isWithin, nameOf } from "../../graph/paths.js";
import { FileView } from "../code/file.js";
import { FolderView } from "../code/folder.js";
import { GuardBox } from "../code/guard-box.js";
import { FactList } from "../parts/fact.js";
import { ForgeLink } from "../parts/source.js";
import { Pending } from "../parts/states.js";
import { useRead } from "../requests.js";
import { linkToPath } from "../route.js";
import { useParam, useSession } from "../session.js";

function Trail({ path }: { path: string }): JSX.Element {
  const { name } = useSession().graph.project;
  const above = path ? ["", ...ancestorsOf(path).reverse()] : [];
  return (
    <h1 class="trail">
      {above.map((folder) => (
        <span key={folder}>
          <a href={linkToPath(folder, false)}>{nameOf(folder) || name}</a> /{" "}
        </span>
      ))}
      {nameOf(path) || name}
    </h1>
  );
}

export function CodeScreen(): JSX.Element {
  const { graph, route } = useSession();
  const path = route.params.get("path")?.replace(/^\.?\/|\/$|^\.$/g, "") ?? "";
  const [guard, setGuard] = useParam("guard");
  const { value, problem } = useRead<CodeFile | CodeFolder>(`code?${new URLSearchParams({ path })}`);
  const left = problem ? graph.items.filter(({ paths }) => paths.some((each) => isWithin(each, path))) : [];
  const line = Number(route.params.get("line"));
  return (
    <div class={value?.kind === "folder" ? "page" : "page widest"}>
      <header class="heading split code-heading">
        <Trail path={path} />
        <div class="row tools">
          {value?.kind === "file" && <ForgeLink href={fileLink(graph.project, path, line)} />}
          <button type="button" aria-expanded={Boolean(guard)} onClick={() => setGuard(guard ? "" : "open")}>
            <ShieldCheck size={14} /> Check a change
          </button>
        </div>
      </header>
      {guard && <GuardBox />}
      {!value && <Pending problem={problem} />}
      {left.length > 0 && <FactList items={left} />}
      {value?.kind === "folder" && <FolderView folder={value} />}
      {value?.kind === "file" && <FileView key={path} file={value} />}
    </div>
  );
}
