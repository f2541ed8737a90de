import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Series } from "../../operations/handlers/metrics.js";
import { Bars } from "../parts/bars.js";
import { Prose } from "../parts/prose.js";
import { Heading, Pending } from "../parts/states.js";
import { useRead } from "../requests.js";
import { counted, figure, moment } from "../words.js";

const REFRESH_MS = 5000;
const MOST_BARS = 80;

interface Point {
  at: string;
  value: number;
}

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
const median = (values: number[]): number =>
  values.toSorted((a, b) => a - b)[Math.ceil(values.length / 2) - 1] ?? 0;

interface Chart {
  metric: Series;
  title: string;
  unit: string;
  /** Makes one figure of several events, for the headline and for a bar. */
  summarise(values: number[]): number;
  caption(count: number): string;
  empty: string;
}

const CHARTS: Chart[] = [
  {
    metric: "queryMs",
    title: "Query time",
    unit: "ms",
    summarise: median,
    caption: (count) => `median of ${counted(count, "query", "queries")}`,
    empty: "Ask a question, here or with `context-graph query`.",
  },
  {
    metric: "tokensServed",
    title: "Tokens served",
    unit: "tokens",
    summarise: sum,
    caption: (count) => `in ${counted(count, "answer")} to queries and hooks`,
    empty: "`context-graph connect` lets coding agents read the graph.",
  },
  {
    metric: "ingestedItems",
    title: "Ingestion",
    unit: "new facts",
    summarise: sum,
    caption: (count) => `mined in ${counted(count, "run")}, with those since withdrawn`,
    empty: "Upload a document, or run `context-graph sync`.",
  },
];

function Plot({
  chart: { title, unit, summarise, caption },
  points,
}: {
  chart: Chart;
  points: Point[];
}): JSX.Element {
  const step = Math.ceil(points.length / MOST_BARS);
  const figureOf = (some: Point[]): number => summarise(some.map(({ value }) => value));
  const bars = Array.from({ length: Math.ceil(points.length / step) }, (_, at) => {
    const some = points.slice(at * step, (at + 1) * step);
    return {
      value: figureOf(some),
      title: `${moment(some[0]?.at ?? "")}: ${figure(figureOf(some))} ${unit}`,
    };
  });
  const ends = [points[0], points.at(-1)].map((point) => moment(point?.at ?? ""));
  return (
    <>
      <p class="headline">
        <strong>{figure(figureOf(points))}</strong> {unit} <small>{caption(points.length)}</small>
        <small class="peak">Tallest bar: {figure(Math.max(...bars.map(({ value }) => value)))}</small>
      </p>
      <Bars label={title} bars={bars} ends={ends} />
    </>
  );
}

function ChartCard({ chart, tick }: { chart: Chart; tick: number }): JSX.Element {
  const { value, problem } = useRead<{ points: Point[] }>(`metrics/timeseries?metric=${chart.metric}`, [
    tick,
  ]);
  return (
    <section class="card padded chart" aria-label={chart.title}>
      <h2>{chart.title}</h2>
      {!value && <Pending problem={problem} />}
      {value?.points.length === 0 && (
        <p class="muted">
          Nothing yet. <Prose text={chart.empty} />
        </p>
      )}
      {value?.points[0] && <Plot chart={chart} points={value.points} />}
    </section>
  );
}

export function Activity(): JSX.Element {
  const [tick, setTick] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => document.hidden || setTick((count) => count + 1), REFRESH_MS);
    return () => clearInterval(timer);
  }, []);
  return (
    <div class="page">
      <Heading title="Activity">The last 1,000 events in this clone. No question or text is logged.</Heading>
      {CHARTS.map((chart) => (
        <ChartCard key={chart.metric} chart={chart} tick={tick} />
      ))}
    </div>
  );
}
