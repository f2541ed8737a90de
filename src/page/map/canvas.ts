import { pointer, select } from "d3-selection";
import "d3-transition";
import { zoom, zoomIdentity, zoomTransform } from "d3-zoom";
import type { Body, Point, Spot } from "./layout.js";
import { paint } from "./paint.js";
import { type Frame, OPEN_SCALE, pick, type Scene } from "./scene.js";

const MAX_SCALE = 16;
const PADDING = 56;
const PAN_STEP = 70;
const GLIDE_MS = matchMedia("(prefers-reduced-motion)").matches ? 0 : 380;
const COLORS = ["text", "muted", "line", "surface", "ground", "accent"] as const;

export interface CanvasEvents {
  onPick(picked: Spot | Body | undefined): void;
  onHover(hovered: Spot | Body | undefined, at: Point): void;
}

/** Draws a scene, and turns the pointer and the keyboard into zooming, panning and picking. */
export class GraphCanvas {
  private readonly zoomer = zoom<HTMLCanvasElement, unknown>()
    .scaleExtent([0.03, MAX_SCALE])
    .clickDistance(4);
  private readonly resizes = new ResizeObserver(() => this.resized());
  private hovered?: Spot | Body;
  private pendingFrame = 0;
  /** Until someone moves the view, it keeps the whole graph in sight. */
  private fitted = true;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private scene: Scene,
    events: CanvasEvents,
  ) {
    const under = (event: Event): Spot | Body | undefined =>
      pick(this.scene.layout, zoomTransform(canvas), pointer(event));
    const hover = (hovered: Spot | Body | undefined, at = { x: 0, y: 0 }): void => {
      if (hovered === this.hovered) return;
      this.hovered = hovered;
      canvas.style.cursor = hovered ? "pointer" : "";
      events.onHover(hovered, at);
      this.redraw();
    };
    this.zoomer.on("zoom", ({ sourceEvent }) => {
      if (sourceEvent) this.fitted = false;
      hover(undefined);
      this.redraw();
    });
    select(canvas)
      .call(this.zoomer)
      .on("click", (event: MouseEvent) => events.onPick(under(event)))
      .on("pointermove", (event: PointerEvent) => hover(under(event), { x: event.offsetX, y: event.offsetY }))
      .on("pointerleave", () => hover(undefined))
      .on("keydown", (event: KeyboardEvent) => this.onKey(event));
    this.resizes.observe(canvas);
    this.fit(0);
    void document.fonts.ready.then(() => this.redraw());
  }

  show(scene: Scene): void {
    const moved = scene.layout !== this.scene.layout;
    this.scene = scene;
    if (moved && this.fitted) this.fit();
    this.redraw();
  }

  fit(duration = GLIDE_MS): void {
    this.frame(this.scene.layout.bodies, 2.4, duration);
    this.fitted = true;
  }

  /** Comes close enough for a cluster to open, even if it then overflows the view. */
  expand(body: Body): void {
    this.frame([body], 9, GLIDE_MS, OPEN_SCALE);
  }

  /** Brings a node and its neighbours into view, unless it can be seen already. */
  reveal(id: string): void {
    const { layout, graph } = this.scene;
    const spot = layout.spots.get(id);
    if (!spot) return;
    const view = zoomTransform(this.canvas);
    const [x, y] = view.apply([spot.x, spot.y]);
    const inside = x > 0 && y > 0 && x < this.canvas.clientWidth && y < this.canvas.clientHeight;
    if (inside && (view.k >= OPEN_SCALE || !spot.body.cluster)) return;
    const others = graph.neighbors(id).flatMap(({ node }) => layout.spots.get(node.id) ?? []);
    this.frame([spot, ...others], Math.max(view.k, 2));
  }

  zoomBy(factor: number): void {
    this.fitted = false;
    select(this.canvas)
      .transition()
      .duration(GLIDE_MS / 2)
      .call(this.zoomer.scaleBy, factor);
  }

  close(): void {
    this.resizes.disconnect();
    cancelAnimationFrame(this.pendingFrame);
    select(this.canvas).interrupt();
  }

  private frame(things: (Point & { r?: number })[], most: number, duration = GLIDE_MS, least = 0.03): void {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    const span = (axis: "x" | "y"): [size: number, middle: number] => {
      const low = Math.min(...things.map((each) => each[axis] - (each.r ?? 0)));
      const high = Math.max(...things.map((each) => each[axis] + (each.r ?? 0)));
      return [high - low || 1, (high + low) / 2];
    };
    const [[across, x], [down, y]] = [span("x"), span("y")];
    const scale = Math.max(
      least,
      Math.min(most, (width - 2 * Math.min(PADDING, width / 16)) / across, (height - 2 * PADDING) / down),
    );
    const target = zoomIdentity
      .translate(width / 2, height / 2)
      .scale(scale)
      .translate(-x, -y);
    const canvas = select(this.canvas);
    this.fitted = false;
    if (duration) canvas.transition().duration(duration).call(this.zoomer.transform, target);
    else canvas.call(this.zoomer.transform, target);
  }

  private onKey(event: KeyboardEvent): void {
    const pan = (x: number, y: number) => (): void => {
      const step = PAN_STEP / zoomTransform(this.canvas).k;
      this.fitted = false;
      select(this.canvas).call(this.zoomer.translateBy, x * step, y * step);
    };
    const actions: Record<string, () => void> = {
      ArrowLeft: pan(1, 0),
      ArrowRight: pan(-1, 0),
      ArrowUp: pan(0, 1),
      ArrowDown: pan(0, -1),
      "+": () => this.zoomBy(1.6),
      "=": () => this.zoomBy(1.6),
      "-": () => this.zoomBy(1 / 1.6),
      0: () => this.fit(),
    };
    if (event.ctrlKey || event.metaKey || event.altKey || !actions[event.key]) return;
    event.preventDefault();
    actions[event.key]?.();
  }

  private resized(): void {
    const { canvas } = this;
    canvas.width = canvas.clientWidth * devicePixelRatio;
    canvas.height = canvas.clientHeight * devicePixelRatio;
    if (this.fitted) this.fit(0);
    // Resizing cleared the canvas, and waiting for the next frame would flicker.
    this.draw();
  }

  private redraw(): void {
    cancelAnimationFrame(this.pendingFrame);
    this.pendingFrame = requestAnimationFrame(() => this.draw());
  }

  private draw(): void {
    const { canvas, scene, hovered } = this;
    const [pen, width, height] = [canvas.getContext("2d"), canvas.clientWidth, canvas.clientHeight];
    if (!pen) return;
    const style = getComputedStyle(canvas);
    const colors = Object.fromEntries(COLORS.map((name) => [name, style.getPropertyValue(`--${name}`)]));
    pen.setTransform(canvas.width / width, 0, 0, canvas.height / height, 0, 0);
    paint({
      ...scene,
      pen,
      width,
      height,
      hovered,
      view: zoomTransform(canvas),
      colors: colors as Frame["colors"],
    });
  }
}
