import { clipped, figure } from "../words.js";
import type { Body, Point, Spot } from "./layout.js";
import { bodyRadius, dotRadius, type Frame, inView, onScreen } from "./scene.js";

/** From this scale there is room between nodes for their words. */
const WORDS_SCALE = 4.5;
/** On a narrower canvas, only a group's list says how much of its folder it holds. */
const ROOMY = 600;
const MOST_LABELS = 160;
const LINE_HEIGHT = 14;

type Box = [left: number, top: number, right: number, bottom: number];

export function setFont(pen: CanvasRenderingContext2D, size: number, weight: number): void {
  pen.font = `${weight} ${Math.round(size)}px Inter, system-ui, sans-serif`;
}

function wrapped(text: string, width: number, most: number): string[] {
  const words = text.slice(0, width * (most + 1)).replaceAll("`", "");
  const rows = words.match(new RegExp(`\\S.{0,${width - 1}}(?=\\s|$)|\\S{${width}}`, "g")) ?? [];
  return rows.slice(0, most).map((row, at) => (at === most - 1 && rows.length > most ? `${row}…` : row));
}

/** Writes labels in order of importance, and leaves out any that would cover another. */
export function paintLabels(frame: Frame, bodies: Body[], wanted: Spot[], faded: boolean): void {
  const { pen, colors, view } = frame;
  const taken: Box[] = [];
  const write = (rows: string[], at: Point, clear: number, color: string): void => {
    const half = Math.max(...rows.map((row) => pen.measureText(row).width)) / 2 + 3;
    const height = rows.length * LINE_HEIGHT;
    const box = [at.y + clear, at.y - clear - height]
      .map((top): Box => [at.x - half, top, at.x + half, top + height])
      .find(([left, top, right, bottom]) =>
        taken.every((other) => right < other[0] || left > other[2] || bottom < other[1] || top > other[3]),
      );
    if (!box) return;
    taken.push(box);
    Object.assign(pen, { strokeStyle: colors.ground, lineWidth: 3.5, fillStyle: color });
    for (const [index, row] of rows.entries()) {
      pen.strokeText(row, at.x, box[1] + (index + 0.5) * LINE_HEIGHT);
      pen.fillText(row, at.x, box[1] + (index + 0.5) * LINE_HEIGHT);
    }
  };
  const labelled = new Set<Spot>();
  const label = (spot: Spot, color: string): void => {
    const at = onScreen(frame, spot);
    if (labelled.size >= MOST_LABELS || labelled.has(spot) || !inView(frame, at, 40)) return;
    labelled.add(spot);
    const width = Math.round(Math.min(30, Math.max(spot.body.cluster ? 16 : 26, view.k * 2.3)));
    const rows = wrapped(spot.node.label, width, view.k > 7 ? 3 : 2);
    write(rows, at, (spot.body.cluster ? dotRadius(view.k) : 7) + 5, color);
  };

  setFont(pen, 12, 580);
  for (const body of bodies) {
    const { cluster } = body;
    if (!cluster) continue;
    const name = clipped(cluster.name.replace(/^.+(\/[^/]+\/[^/]+)$/, "…$1"), 28);
    const { members, whole } = cluster;
    const part =
      frame.width >= ROOMY && cluster.parent && members.length && members.length < whole
        ? [`${figure(members.length)} of ${figure(whole)}`]
        : [];
    write(
      [name, ...part],
      onScreen(frame, body),
      bodyRadius(body, view.k) + 4,
      faded ? colors.muted : colors.text,
    );
  }
  setFont(pen, 11.5, 440);
  const close = view.k >= WORDS_SCALE;
  for (const spot of wanted) if (close || spot.node.kind === "entity") label(spot, colors.text);
  for (const { cluster, spots } of bodies) {
    const color = faded || !cluster ? colors.muted : colors.text;
    if (close || !cluster) for (const spot of spots) label(spot, color);
  }
}
