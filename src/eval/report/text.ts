import { isError } from '../../model/finding.js';
import { distinctBy, groupBy } from '../../model/sequence.js';
import { escapeControls, listed, plural } from '../../model/wording.js';
import { createColours } from '../../report/colours.js';
import { wrap } from '../../report/layout.js';
import { describeRemark, type Verdict } from '../finding.js';
import { passToThe, streakOf, wilsonInterval } from '../rates.js';
import { allRemarks, type CaseResult, infraCount, tallyOf } from '../result.js';

export interface TextStyle {
  readonly colour: boolean;
  /** Zero leaves lines whole. */
  readonly width: number;
}

const MARKS: Readonly<Record<Verdict, string>> = { pass: '✓', fail: '✗', drift: '≠', infra: '!' };
const MODELS: Readonly<Record<CaseResult['model'], string>> = {
  live: '',
  record: '',
  script: ', scripted',
  replay: ', replayed',
};
const MAX_EXAMPLES = 4;

/** The verdict and its counts, on one line. */
export function headline(result: CaseResult): string {
  const { runs, passed, band, model } = result;
  const needed = band.pass < band.runs ? `, ${band.pass} needed` : '';
  const infra = infraCount(result) > 0 ? `; ${plural(infraCount(result), 'attempt')} could not be set up` : '';
  return (runs > 0 ? `${passed} of ${runs} passed${needed}${MODELS[model]}` : 'not run') + infra;
}

export function formatCase(result: CaseResult, { colour, width }: TextStyle): string {
  const colours = createColours(colour);
  const { name, verdict } = result;
  const paint = { pass: colours.green, fail: colours.red, drift: colours.yellow, infra: colours.yellow }[verdict];
  const indented = (text: string, indent: string): string[] =>
    (width > 0 ? wrap(escapeControls(text), width - indent.length) : [escapeControls(text)]).map(
      (line) => indent + line,
    );
  const groups = groupBy(
    allRemarks(result),
    ({ severity, tier, code, rule }) =>
      `${severity} ${tier === 'security' ? 'security: ' : ''}${code}${rule === null ? '' : ` (rule ${rule})`}`,
  );
  const findings = [...groups].flatMap(([title, remarks]) => {
    const trials = new Set(remarks.flatMap(({ trial }) => trial ?? []));
    const where =
      trials.size > 0 && result.trials.length > 1
        ? `, in ${trials.size === 1 ? 'trial' : 'trials'} ${listed([...trials].map(String), 'and', 10)}`
        : '';
    const messages = distinctBy(remarks, describeRemark);
    const more = messages.length > MAX_EXAMPLES ? [`    and ${messages.length - MAX_EXAMPLES} more`] : [];
    return [
      `  ${(isError(remarks[0]) ? colours.red : colours.yellow)(escapeControls(title))}${where}`,
      // The two sides of a drift stay whole, one above the other, and so does its command.
      ...messages
        .slice(0, MAX_EXAMPLES)
        .flatMap((remark) =>
          remark.code === 'drift'
            ? `${remark.message}\n${remark.hint}`.split('\n').map((line) => `    ${escapeControls(line)}`)
            : indented(describeRemark(remark), '    '),
        ),
      ...more,
    ];
  });
  const lines = [
    `${paint(`${MARKS[verdict]} ${verdict}`)} ${colours.bold(escapeControls(name))}: ${headline(result)}`,
    ...figuresOf(result).flatMap((line) => indented(line, '  ').map((each) => colours.dim(each))),
    ...findings,
    ...placesOf(result).map((line) => `  ${escapeControls(line)}`),
  ];
  return `${lines.join('\n')}\n`;
}

function figuresOf(result: CaseResult): string[] {
  const { runs, band, model, trials, comparison } = result;
  if (runs === 0 || model === 'replay' || model === 'script') return [];
  const [percent, k] = [(share: number): number => Math.round(share * 100), streakOf(result)];
  const [low, high] = wilsonInterval(result).map(percent);
  const variants = [...groupBy(trials, ({ variant }) => variant).values()].map(tallyOf);
  return [
    `pass rate ${low}% to ${high}% (Wilson, 95%), pass^${k} ${percent(passToThe(k, result))}%`,
    ...(variants.length > 1
      ? [`by prompt: ${variants.map((each) => `${each.passed} of ${each.runs}`).join(', ')}`]
      : []),
    ...(band.why !== undefined && band.pass < band.runs ? [`why this band: ${band.why}`] : []),
    ...(comparison && !comparison.isDrop ? [comparison.account] : []),
  ];
}

function placesOf({ trials, tape }: CaseResult): string[] {
  return [
    ...trials.flatMap(({ number, workspace }) =>
      workspace === undefined ? [] : `kept trial ${number} in ${workspace}`,
    ),
    ...(tape === undefined ? [] : [`recorded ${tape}`]),
  ];
}

export function formatEvalSummary(results: readonly CaseResult[], { colour }: TextStyle): string {
  const words: Record<Verdict, string> = { pass: 'passed', fail: 'failed', drift: 'drifted', infra: 'could not run' };
  const byVerdict = groupBy(results, ({ verdict }) => verdict);
  const counts = Object.entries(words).flatMap(([verdict, word]) => {
    const count = byVerdict.get(verdict as Verdict)?.length;
    return count === undefined ? [] : `${count} ${word}`;
  });
  const { green, red } = createColours(colour);
  const line = `${plural(results.length, 'case')}: ${counts.join(', ')}`;
  return `\n${results.every(({ verdict }) => verdict === 'pass') ? green(`✓ ${line}`) : red(`✗ ${line}`)}\n`;
}
