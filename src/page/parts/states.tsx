import { CircleAlert, type LucideIcon, Sprout } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import type { Problem } from "../api.js";
import { linkTo } from "../route.js";
import { useSession } from "../session.js";
import { Prose } from "./prose.js";

interface EmptyProps {
  Icon: LucideIcon;
  title: string;
  children?: ComponentChildren;
}

export function Empty({ Icon, title, children }: EmptyProps): JSX.Element {
  return (
    <div class="empty">
      <Icon size={26} />
      <h2>{title}</h2>
      <p>{children}</p>
    </div>
  );
}

export function NoFacts(): JSX.Element {
  const { offline, graph } = useSession();
  if (graph.scope.selection) return <Empty Icon={Sprout} title="No fact passed this export's filter" />;
  return (
    <Empty Icon={Sprout} title="No facts yet">
      Run <code>context-graph sync</code> to mine this repository's history and documents
      {offline ? (
        ", then export it again."
      ) : (
        <>
          , or <a href={linkTo("teach")}>teach it a fact</a>. They appear here as they arrive.
        </>
      )}
    </Empty>
  );
}

/** For a search that found nothing. */
export function AmongForgotten({ typed }: { typed: string }): JSX.Element | null {
  if (useSession().offline) return null;
  return <a href={linkTo("review", { queue: "forgotten", q: typed })}>Look among forgotten facts.</a>;
}

export function Failure({ problem }: { problem?: Problem }): JSX.Element | null {
  if (!problem) return null;
  return (
    <div class="failure" role="alert">
      <CircleAlert size={16} />
      <p>
        <strong>
          <Prose text={problem.message} />
        </strong>{" "}
        <Prose text={problem.hint ?? ""} />
      </p>
    </div>
  );
}

/** What stands in for something that has not loaded. */
export function Pending({ problem }: { problem?: Problem }): JSX.Element {
  return problem ? <Failure problem={problem} /> : <div class="loading" role="status" aria-label="Loading" />;
}

export function Heading({ title, children }: { title: string; children: ComponentChildren }): JSX.Element {
  return (
    <header class="heading">
      <h1>{title}</h1>
      <p>{children}</p>
    </header>
  );
}
