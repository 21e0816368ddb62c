import { cut, escapeControls, escapeHtml, plural } from '../../model/wording.js';
import { offlinePage } from '../../report/page.js';
import { groupBy } from '../../util/collections.js';
import type { Point } from './figures.js';
import { describeSize, figure, notesOnSeries, skippedLines } from './notes.js';
import { describeLeftOut, isNotable, rankedSeries, withOnly } from './select.js';
import type { ChoiceSeries, NumberSeries, Stats } from './summarize.js';

const [WIDTH, HEIGHT, MARGIN] = [300, 80, 16];
const MAX_POINTS = 400;
/** Up to this many values are drawn as dots, since a histogram would be a few full bars. */
const MAX_DOTS = 30;
const RADIUS = 5;
const MAX_CHOICES = 12;

const STYLE = `
  :root { color-scheme: light dark; --ink: #2563eb; --line: #8884; }
  body { font: 15px/1.5 system-ui, sans-serif; max-width: 76rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere; }
  h2 { margin-top: 2.5rem; } h3 { margin: 0; font-size: 1rem; } small, .figures { font-weight: 400; opacity: 0.7; }
  .notes { border-left: 4px solid #d97706; background: #d9770614; padding: 0.75rem 1rem 0.75rem 2rem; }
  .cards { display: grid; grid-template-columns: repeat(auto-fill, minmax(17rem, 1fr)); gap: 1rem; }
  .card { border: 1px solid var(--line); border-radius: 8px; padding: 0.75rem; } .card.marked { border-color: #d97706; }
  .figures { margin: 0 0 0.5rem; font-size: 0.85rem; } svg { width: 100%; } rect, circle { fill: var(--ink); } circle { opacity: 0.7; }
  line { stroke: var(--line); } text { fill: currentColor; font-size: 11px; opacity: 0.7; }
  table { width: 100%; } td:nth-child(2) { width: 45%; } td:last-child { text-align: right; white-space: nowrap; }
  td div { height: 0.7rem; background: var(--ink); }`;

/** A self-contained page with no script. */
export function formatStatsHtml(stats: Stats, all: boolean): string {
  const series = rankedSeries(stats);
  const list = (items: readonly string[], name: string): string =>
    items.length > 0 ? `<ul class="${name}">${items.map((item) => `<li>${escapeHtml(item)}</li>`).join('')}</ul>` : '';
  const sections = (all ? stats : withOnly(stats, series)).entries.map(
    (entryData) => `<h2>${escapeHtml(entryData.entry)} <small>${describeSize(entryData)}</small></h2>
<div class="cards">${[...entryData.numbers.map(numberCard), ...entryData.choices.map(choiceCard)].join('\n')}</div>`,
  );
  const body = `<h1>contract stats${stats.by === null ? '' : ` <small>by ${escapeHtml(stats.by)}</small>`}</h1>
${list(notesOnSeries(stats), 'notes')}
${sections.join('\n')}
${list([...skippedLines(stats), ...(all ? [] : describeLeftOut(stats, series.length))], 'figures')}`;
  return offlinePage({ title: 'contract stats', style: STYLE }, body);
}

function card(name: string, figures: string, plots: string, marked = false): string {
  return `<section class="card${marked ? ' marked' : ''}"><h3>${escapeHtml(escapeControls(name))}</h3><p class="figures">${escapeHtml(figures)}</p>${plots}</section>`;
}

function plot(title: string, marks: readonly string[], left: string, right: string, height = HEIGHT): string {
  const label = (x: number, anchor: string, text: string): string =>
    `<text x="${x}" y="${height + 13}" text-anchor="${anchor}">${escapeHtml(text)}</text>`;
  const axis = `<line x1="0" x2="${WIDTH}" y1="${height}" y2="${height}"/>${label(0, 'start', left)}${label(WIDTH, 'end', right)}`;
  return `<svg viewBox="0 0 ${WIDTH} ${height + MARGIN}" role="img" aria-label="${title}">${marks.join('')}${axis}</svg>`;
}

function barsOf({ histogram }: NumberSeries): string[] {
  const [most, width] = [Math.max(...histogram.map(({ count }) => count)), WIDTH / histogram.length];
  return histogram.map(({ from, to, count }, bin) => {
    const height = (count / most) * (HEIGHT - 4);
    const range = from === to ? figure(from) : `${figure(from)} to ${figure(to)}`;
    return `<rect x="${figure(bin * width + 1)}" y="${figure(HEIGHT - height)}" width="${figure(width - 2)}" height="${figure(height)}"><title>${range}: ${count}</title></rect>`;
  });
}

/** One dot per value. Overlapping dots are stacked. */
function dotsOf({ values, min, max }: NumberSeries): { marks: string[]; height: number } {
  const xOf = (value: number): number =>
    RADIUS + (max === min ? 0.5 : (value - min) / (max - min)) * (WIDTH - 2 * RADIUS);
  const stacks = [...groupBy(values, (value) => Math.round(xOf(value) / (2 * RADIUS))).values()];
  const tallest = Math.max(...stacks.map(({ length }) => length));
  const step = Math.min(2 * RADIUS + 1, (HEIGHT - 2 * RADIUS) / tallest);
  const height = Math.ceil((tallest - 1) * step) + 2 * RADIUS + 4;
  const marks = stacks.flatMap((stack) =>
    stack.map(
      (value, level) =>
        `<circle cx="${figure(xOf(value))}" cy="${figure(height - RADIUS - 2 - level * step)}" r="${RADIUS}"><title>${figure(value)}</title></circle>`,
    ),
  );
  return { marks, height };
}

function numberCard(series: NumberSeries): string {
  const { name, expression, n, min, median, max, stdev, sign, trend, outlier } = series;
  const { marks, height } = n > MAX_DOTS ? { marks: barsOf(series), height: HEIGHT } : dotsOf(series);
  const figures = [
    expression,
    `n ${n}`,
    `median ${figure(median)}`,
    `stdev ${figure(stdev)}`,
    sign && `always ${sign}`,
    trend?.direction,
    outlier && `outlier ${figure(outlier.value)}`,
  ]
    .filter(Boolean)
    .join(' · ');
  return card(
    name,
    figures,
    plot('spread', marks, figure(min), figure(max), height) + (trend ? timePlot(series) : ''),
    isNotable(series),
  );
}

function timePlot({ points, min, max }: NumberSeries): string {
  const [first, last] = [points[0], points.at(-1)] as [Point, Point];
  const every = Math.ceil(points.length / MAX_POINTS);
  const dots = points
    .filter((_, index) => index % every === 0)
    .map(({ time, label, value }) => {
      const x = 44 + ((time - first.time) / (last.time - first.time)) * (WIDTH - 50);
      const y = HEIGHT - 6 - (max === min ? 0.5 : (value - min) / (max - min)) * (HEIGHT - 16);
      return `<circle cx="${figure(x)}" cy="${figure(y)}" r="3"><title>${escapeHtml(label)}: ${figure(value)}</title></circle>`;
    });
  return plot(
    'over time',
    [`<text y="14">${figure(max)}</text><text y="${HEIGHT - 3}">${figure(min)}</text>`, ...dots],
    first.label,
    last.label,
  );
}

function choiceCard({ name, n, counts }: ChoiceSeries): string {
  const rows = counts
    .slice(0, MAX_CHOICES)
    .map(
      ({ value, count }) =>
        `<tr><td>${escapeHtml(cut(value))}</td><td><div style="width: ${figure((count / n) * 100)}%"></div></td><td>${count}</td></tr>`,
    );
  return card(name, `n ${n} · ${plural(counts.length, 'value')}`, `<table>${rows.join('')}</table>`);
}
