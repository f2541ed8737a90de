import {
  ChartNoAxesColumn,
  FileCode,
  FolderTree,
  History,
  Inbox,
  type LucideIcon,
  PenLine,
  Search,
  Waypoints,
} from "lucide-preact";
import type { FunctionComponent } from "preact";
import { Activity } from "./activity.js";
import { Ask } from "./ask.js";
import { Browse } from "./browse.js";
import { CodeScreen } from "./code.js";
import { GraphScreen } from "./graph.js";
import { Review } from "./review.js";
import { Teach } from "./teach.js";
import { Timeline } from "./timeline.js";

export interface Screen {
  id: string;
  title: string;
  Icon: LucideIcon;
  View: FunctionComponent;
  needsServer?: boolean;
}

export const SCREENS: Screen[] = [
  { id: "ask", title: "Ask", Icon: Search, View: Ask },
  { id: "graph", title: "Graph", Icon: Waypoints, View: GraphScreen },
  { id: "browse", title: "Browse", Icon: FolderTree, View: Browse },
  { id: "code", title: "Code", Icon: FileCode, View: CodeScreen, needsServer: true },
  { id: "timeline", title: "Timeline", Icon: History, View: Timeline },
  { id: "review", title: "Review", Icon: Inbox, View: Review, needsServer: true },
  { id: "teach", title: "Teach", Icon: PenLine, View: Teach, needsServer: true },
  { id: "activity", title: "Activity", Icon: ChartNoAxesColumn, View: Activity, needsServer: true },
];
