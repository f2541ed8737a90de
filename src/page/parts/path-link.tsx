import type { ComponentChildren, JSX } from "preact";
import { linkToPath } from "../route.js";
import { useSession } from "../session.js";

interface PathLinkProps {
  path: string;
  line?: number;
  /** What stands in place of the path. */
  children?: ComponentChildren;
}

export function PathLink({ path, line, children }: PathLinkProps): JSX.Element {
  return (
    <a class="path" href={linkToPath(path, useSession().offline, line)}>
      {children ?? (line ? `${path}:${line}` : path)}
    </a>
  );
}
