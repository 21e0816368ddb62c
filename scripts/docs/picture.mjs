import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Anser from 'anser';
import { examplesIn, outputOf, REPOSITORY } from './examples.mjs';

const [COLUMNS, CELL, LINE, MARGIN] = [100, 8.4, 20, 20];
const COLOURS = { 'ansi-red': '#ff7b72', 'ansi-green': '#7ee787', 'ansi-yellow': '#e3b341', 'ansi-cyan': '#79c0ff' };

function spanOf({ content, fg, decorations }) {
  const attributes = [
    fg && ` fill="${COLOURS[fg]}"`,
    decorations.includes('bold') && ' font-weight="bold"',
    decorations.includes('dim') && ' fill-opacity="0.6"',
  ];
  return `<tspan${attributes.filter(Boolean).join('')}>${Anser.escapeForHtml(content)}</tspan>`;
}

/** What a terminal shows for the README's first example. */
export function picture() {
  const [{ files }] = examplesIn(readFileSync(join(REPOSITORY, 'README.md'), 'utf8'));
  const output = outputOf(['check', '--before', '.old', '--format', 'pretty'], files, { FORCE_COLOR: '1' });
  const rows = `$ contract check --before .old\n${output}`
    .trimEnd()
    .split('\n')
    .map((line) => Anser.ansiToJson(line, { use_classes: true, remove_empty: true }).map(spanOf));
  const [width, height] = [COLUMNS * CELL + 2 * MARGIN, rows.length * LINE + 2 * MARGIN];
  const lines = rows.map(
    (row, index) => `<text xml:space="preserve" x="${MARGIN}" y="${MARGIN + 14 + index * LINE}">${row.join('')}</text>`,
  );
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}">
<title>contract check in a terminal</title>
<rect width="100%" height="100%" rx="8" fill="#0d1117"/>
<g font-family="ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace" font-size="14" fill="#e6edf3">
${lines.join('\n')}
</g>
</svg>
`;
}
