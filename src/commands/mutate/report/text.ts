import { nameOf } from '../../../files/paths.js';
import { cut, escapeControls, listed } from '../../../model/wording.js';
import { type Colours, createColours } from '../../../report/colours.js';
import { widthOf, wrap } from '../../../report/layout.js';
import { distinctBy, groupBy } from '../../../util/collections.js';
import type { TextStyle } from '../../terminal.js';
import { diffOf } from '../diff.js';
import { type Gap, gapsOf } from '../gaps.js';
import type { MutantResult, MutationResult } from '../run.js';
import { headlinesOf, omissionsOf, type UnprovenGroup, unprovenGroupsOf } from './summary.js';

interface TextOptions extends TextStyle {
  readonly cwd: string;
  /** Leaves nothing out. */
  readonly all: boolean;
  /** The value of `--min-score`, if the score is lower. */
  readonly missedScore?: number;
}

const MAX_UNPROVEN = 8;
const MAX_GAPS = 20;
const MAX_PASSED_OVER = 10;
/** Up to this many unproven rules, or gaps, are shown in full detail. */
const FEW_UNPROVEN = 4;
const FEW_GAPS = 10;
const DIFF_WIDTH = 38;
const GUTTER = 7;

/** The headlines, then the unproven rules, then the gaps. */
export function formatMutationText(result: MutationResult, options: TextOptions): string {
  const colours = createColours(options.colour);
  const [unprovenGroups, gaps] = [unprovenGroupsOf(result, options.cwd), gapsOf(result)];
  const styles = { good: ['✓', colours.green], open: ['!', colours.yellow], bad: ['✗', colours.red] } as const;
  const headlines = headlinesOf(result, gaps, options.missedScore).map(({ tone, text }) => {
    const [mark, paint] = styles[tone];
    return colours.bold(paint(`${mark} ${text}`));
  });
  const omissions = omissionsOf(result, options.all ? Number.POSITIVE_INFINITY : MAX_PASSED_OVER);
  const parts = [
    [...headlines, ...omissions.flatMap((line) => wrap(line, options.width - 2)).map((line) => `  ${line}`)],
    unprovenLines(unprovenGroups, options, colours),
    gapLines(gaps, options, colours),
  ];
  return parts
    .filter(({ length }) => length > 0)
    .map((lines) => `${lines.join('\n')}\n`)
    .join('\n');
}

function unprovenLines(
  unprovenGroups: readonly UnprovenGroup[],
  { all, width }: TextOptions,
  colours: Colours,
): string[] {
  if (unprovenGroups.length === 0) return [];
  const shown = all ? unprovenGroups : unprovenGroups.slice(0, MAX_UNPROVEN);
  const isDetailed = all || unprovenGroups.length <= FEW_UNPROVEN;
  const lines = shown.flatMap(({ location, names, reason, remedy }) => [
    `  ${colours.dim(location)} ${namesWithin(names, all ? Number.POSITIVE_INFINITY : width - location.length - 3)}`,
    ...wrap(isDetailed ? `${reason} ${remedy}` : reason, width - 4).map((line) => `    ${colours.cyan(line)}`),
  ]);
  const left = unprovenGroups.slice(shown.length).flatMap(({ names }) => names).length;
  const closing = `  ${left > 0 ? `And ${left} more. ` : ''}A broken fixture or a written mutation proves a rule; --all says how, for each.`;
  return [colours.bold('Unproven rules'), ...lines, ...(isDetailed ? [] : [colours.dim(closing)])];
}

/** Lists as many names as fit, and at least one. */
function namesWithin(names: readonly string[], width: number): string {
  let count = Math.min(names.length, width);
  while (count > 1 && widthOf(listed(names, 'and', count)) > width) count--;
  return listed(names, 'and', Math.max(1, count));
}

function gapLines(gaps: readonly Gap[], { all, width }: TextOptions, colours: Colours): string[] {
  if (gaps.length === 0) return [];
  const shown = all ? gaps : gaps.slice(0, MAX_GAPS);
  const isDetailed = all || gaps.length <= FEW_GAPS;
  const lines = [...groupBy(shown, ({ title }) => title)].flatMap(([title, inFile]) => {
    const glob = inFile[0].entry?.glob.text;
    const note =
      inFile[0].survivors[0].operator === 'remove-file'
        ? ' (an entry under folders)'
        : glob === undefined
          ? ' (named by an entry under folders)'
          : ` (entry ${glob})`;
    const hunks = inFile.map((gap) => hunkOf(gap, isDetailed)).sort((a, b) => a.line - b.line);
    return [
      `  ${colours.underline(escapeControls(title))}${colours.dim(escapeControls(note))}`,
      ...hunks.flatMap((hunk) => hunkLines(hunk, width, colours)),
    ];
  });
  const left = gaps.length - shown.length;
  return [
    colours.bold('Uncaught changes, and the directives that would catch them'),
    ...lines,
    ...(left > 0
      ? [colours.dim(`  And ${left} more. --all lists them, and --html FILE shows them in the files.`)]
      : []),
  ];
}

/** A diff, with a directive beside each line that stands for a survivor. */
interface Hunk {
  /** 0 for whole files. */
  readonly line: number;
  readonly rows: readonly { readonly text: string; readonly advice?: string }[];
}

/** Unless `isDetailed`, shows only the most basic survivor. */
function hunkOf({ survivors, advice, isNullable }: Gap, isDetailed: boolean): Hunk {
  const [first] = survivors;
  const diff = diffOf(first);
  if (first.operator === 'remove-file') {
    const names = [...new Set(survivors.map(({ patch }) => cut(nameOf(patch.file))))];
    return { line: 0, rows: [{ text: `- ${namesWithin(names, DIFF_WIDTH)}`, advice: advice.get('remove-file') }] };
  }
  const fieldSurvivors = survivors.filter(({ file, path }) => file === first.file && path === first.path);
  // A nullable field is probably meant to allow null, so show that survivor last.
  if (isNullable) fieldSurvivors.sort((a, b) => Number(a.operator === 'null') - Number(b.operator === 'null'));
  const shown = distinctBy(fieldSurvivors, ({ operator }) => advice.get(operator)).slice(0, isDetailed ? undefined : 1);
  const changes = shown.map((mutant) => ({
    after: diffOf(mutant).after(DIFF_WIDTH),
    advice: advice.get(mutant.operator),
  }));
  const before = diffOf(shown.at(-1) as MutantResult).before(DIFF_WIDTH);
  return {
    line: diff.document?.positionAt(diff.span.start).line ?? 1,
    rows: [
      { text: `- ${before}`, advice: changes.find(({ after }) => after === undefined)?.advice },
      ...changes.flatMap(({ after, advice }) => (after === undefined ? [] : { text: `+ ${after}`, advice })),
    ],
  };
}

function hunkLines({ line, rows }: Hunk, width: number, colours: Colours): string[] {
  return rows.flatMap(({ text, advice }, index) => {
    const gutter = (index === 0 && line > 0 ? String(line) : '').padStart(GUTTER);
    const left = `${colours.dim(gutter)} ${(index === 0 ? colours.red : colours.green)(text)}`;
    if (advice === undefined) return left;
    const gap = Math.max(2, DIFF_WIDTH + 4 - widthOf(text));
    const fits = GUTTER + 1 + widthOf(text) + gap + widthOf(advice) <= width;
    return fits
      ? left + ' '.repeat(gap) + colours.cyan(advice)
      : [left, ...wrap(advice, width - GUTTER - 5).map((part) => ' '.repeat(GUTTER + 5) + colours.cyan(part))];
  });
}
