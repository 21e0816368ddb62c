import { isError } from '../../../model/finding.js';
import { escapeControls, listed, plural } from '../../../model/wording.js';
import { createColours } from '../../../report/colours.js';
import { wrap } from '../../../report/layout.js';
import { distinctBy, groupBy } from '../../../util/collections.js';
import type { TextStyle } from '../../terminal.js';
import { labelOf } from '../baseline.js';
import { describeFinding, type Verdict } from '../finding.js';
import { passPowerK, reportedK, wilsonInterval } from '../rates.js';
import { allFindings, type CaseResult, failsRun, infraCount } from '../result.js';
import { type Suite, titleOf } from '../suite/suite.js';

const MARKS: Readonly<Record<Verdict, string>> = { pass: '✓', fail: '✗', drift: '≠', infra: '!' };
const MODEL_SUFFIXES: Readonly<Record<CaseResult['model'], string>> = {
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
  return (runs > 0 ? `${passed} of ${runs} passed${needed}${MODEL_SUFFIXES[model]}` : 'not run') + infra;
}

/** A width of 0 turns wrapping off. */
export function formatCase(result: CaseResult, { colour, width }: TextStyle): string {
  const colours = createColours(colour);
  const { verdict } = result;
  const paint = { pass: colours.green, fail: colours.red, drift: colours.yellow, infra: colours.yellow }[verdict];
  const indented = (text: string, indent: string): string[] =>
    (width > 0 ? wrap(escapeControls(text), width - indent.length) : [escapeControls(text)]).map(
      (line) => indent + line,
    );
  const groups = groupBy(
    allFindings(result),
    ({ severity, tier, code, rule }) =>
      `${severity} ${tier === 'security' ? 'security: ' : ''}${code}${rule === null ? '' : ` (rule ${rule})`}`,
  );
  const findingLines = [...groups].flatMap(([title, findings]) => {
    const trials = new Set(findings.flatMap(({ trial }) => trial ?? []));
    const where =
      trials.size > 0 && result.trials.length > 1
        ? `, in ${trials.size === 1 ? 'trial' : 'trials'} ${listed([...trials].map(String), 'and', 10)}`
        : '';
    const messages = distinctBy(findings, describeFinding);
    const more = messages.length > MAX_EXAMPLES ? [`    and ${messages.length - MAX_EXAMPLES} more`] : [];
    return [
      `  ${(isError(findings[0]) ? colours.red : colours.yellow)(escapeControls(title))}${where}`,
      // A drift is not wrapped, so that its two sides line up and its command can be copied.
      ...messages
        .slice(0, MAX_EXAMPLES)
        .flatMap((finding) =>
          finding.code === 'drift'
            ? `${finding.message}\n${finding.hint}`.split('\n').map((line) => `    ${escapeControls(line)}`)
            : indented(describeFinding(finding), '    '),
        ),
      ...more,
    ];
  });
  const lines = [
    `${paint(`${MARKS[verdict]} ${verdict}`)} ${colours.bold(escapeControls(titleOf(result)))}: ${headline(result)}`,
    ...statisticLines(result).flatMap((line) => indented(line, '  ').map((each) => colours.dim(each))),
    ...findingLines,
    ...savedFileLines(result).map((line) => `  ${escapeControls(line)}`),
  ];
  return `${lines.join('\n')}\n`;
}

function statisticLines(result: CaseResult): string[] {
  const { runs, band, model, prompts, comparison, judge, testCase } = result;
  const [percent, k] = [(share: number): number => Math.round(share * 100), reportedK(result)];
  const [low, high] = wilsonInterval(result).map(percent);
  const hasRate = runs > 0 && model !== 'replay' && model !== 'script';
  const lines = [
    testCase.quarantined !== undefined && `quarantined, so it does not fail the run: ${testCase.quarantined}`,
    hasRate && `pass rate ${low}% to ${high}% (Wilson, 95%), pass^${k} ${percent(passPowerK(k, result))}%`,
    ...prompts.map(
      (each, index) =>
        prompts.length > 1 &&
        each.passed < each.runs &&
        `${labelOf(each, index)} passed ${each.passed} of ${each.runs}`,
    ),
    judge && `the judge agreed on ${judge.agreed} of ${plural(judge.examples, 'example')}`,
    hasRate && band.why !== undefined && band.pass < band.runs && `why misses are allowed: ${band.why}`,
    hasRate && comparison && !comparison.isDrop && comparison.explanation,
  ];
  return lines.filter((line) => typeof line === 'string');
}

function savedFileLines({ trials, tape }: CaseResult): string[] {
  return [
    ...trials.flatMap(({ number, workspace }) =>
      workspace === undefined ? [] : `kept trial ${number} in ${workspace}`,
    ),
    ...(tape === undefined ? [] : [`recorded ${tape}`]),
  ];
}

export function formatEvalSummary(results: readonly CaseResult[], { colour }: TextStyle): string {
  const words: Record<Verdict, string> = { pass: 'passed', fail: 'failed', drift: 'drifted', infra: 'could not run' };
  const byWord = groupBy(results, (result) =>
    result.verdict === 'pass' || failsRun(result) ? words[result.verdict] : 'quarantined',
  );
  const counts = [...Object.values(words), 'quarantined'].flatMap((word) =>
    byWord.has(word) ? `${byWord.get(word)?.length} ${word}` : [],
  );
  const { green, red } = createColours(colour);
  const line = `${plural(results.length, 'case')}: ${counts.join(', ')}`;
  const tables = [...groupBy(results, ({ suite }) => suite)].flatMap(([suite, own]) =>
    suite.agents.length > 1 ? `\n${agentTable(suite, own)}\n` : [],
  );
  return `${tables.join('')}\n${results.some(failsRun) ? red(`✗ ${line}`) : green(`✓ ${line}`)}\n`;
}

/** A row for each case, and a column for each agent. */
function agentTable({ name, agents }: Suite, results: readonly CaseResult[]): string {
  const rows = [
    [name, ...agents.map((agent) => agent.name ?? '')],
    ...Array.from(
      groupBy(results, ({ testCase }) => testCase.name),
      ([caseName, own]) => [
        caseName,
        ...own.map(({ verdict, passed, runs }) => `${MARKS[verdict]} ${passed} of ${runs}`),
      ],
    ),
  ].map((row) => row.map(escapeControls));
  const widthOf = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  return rows
    .map((row) =>
      row
        .map((cell, column) => cell.padEnd(widthOf(column)))
        .join('   ')
        .trimEnd(),
    )
    .join('\n');
}
