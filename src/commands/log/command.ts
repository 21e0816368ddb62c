import { Option } from 'commander';
import type { LoggedFinding } from '../../agent/hook/gate-log.js';
import { withRealRoot } from '../../agent/hook/links.js';
import { rootAbove } from '../../contract/discover.js';
import { rootsBelow } from '../../contract/governing.js';
import { joinPath, pathFrom } from '../../files/paths.js';
import { compareText } from '../../model/data.js';
import { escapeControls, listed, plural } from '../../model/wording.js';
import { ruleIdOf } from '../../report/plain.js';
import { groupBy } from '../../util/collections.js';
import { type CommandDefinition, FORMAT_OPTION, type Invocation, refuseArgument } from '../define.js';
import { EXIT_OK } from '../exit.js';
import { type GateEvent, gateEventsIn, type RuleTally, recordsOfRoot, tallyRules } from './history.js';

interface LogFlags {
  readonly days: number;
  readonly format: string;
}

const DAY_MS = 24 * 60 * 60 * 1000;
const MAX_EVENTS_SHOWN = 40;

export const logCommand: CommandDefinition<LogFlags> = {
  name: 'log',
  description: 'show what the hook blocked, denied or gave up on, and which rules are broken most',
  options: [
    new Option('--days <n>', 'how far back to look')
      .default(30)
      .argParser((text) => (Number(text) > 0 ? Number(text) : refuseArgument('a number above 0'))),
    FORMAT_OPTION,
  ],
  run: runLog,
};

function runLog({ flags: { days, format }, project, host }: Invocation<LogFlags>): number {
  const since = Date.now() - days * DAY_MS;
  // The log is there to be read even while the contract is broken.
  const top = rootAbove(withRealRoot(host.cwd)) ?? withRealRoot(host.cwd);
  const records = [...new Set([top, ...rootsBelow(top, project.contracts)])]
    .flatMap((root) =>
      recordsOfRoot(root).map((record) => ({
        ...record,
        findings: record.findings.map((each) => underFolder(each, pathFrom(top, root))),
        root,
      })),
    )
    .filter(({ time }) => Date.parse(time) >= since);
  // A stop says nothing of the findings under another root.
  const rules = [...groupBy(records, ({ root }) => root).values()]
    .flatMap(tallyRules)
    .sort((a, b) => b.found - a.found);
  const turns = gateEventsIn(records).sort((a, b) => compareText(a.time, b.time));
  host.stdout.write(
    format === 'json' ? `${JSON.stringify({ version: 1, rules, turns }, null, 2)}\n` : textOf(rules, turns, days),
  );
  return EXIT_OK;
}

function underFolder(finding: LoggedFinding, folder: string): LoggedFinding {
  return { ...finding, file: joinPath(folder, finding.file), entry: joinPath(folder, finding.entry) };
}

function textOf(rules: readonly RuleTally[], events: readonly GateEvent[], days: number): string {
  if (rules.length + events.length === 0)
    return `The hook has reported nothing here in the last ${plural(days, 'day')}.\n`;
  const eventRows = events.slice(-MAX_EVENTS_SHOWN).map(({ time, client, outcome, tool, findings }) => {
    const what = new Set(findings.map((each) => `${tool ?? each.file} [${ruleIdOf(each)}]`));
    return [
      time.slice(0, 16).replace('T', ' '),
      client,
      outcome,
      listed([...what], 'and', 4) || (tool ?? 'a change to the rules'),
    ];
  });
  const ruleRows = rules.map((each) => [
    ruleIdOf(each),
    each.entry,
    ...[each.found, each.repaired, each.left].map(String),
  ]);
  const earlier = events.length - eventRows.length;
  const parts = [
    tableOf(['Time (UTC)', 'Client', 'Outcome', 'For'], eventRows) +
      (earlier > 0 ? `And ${earlier} earlier; --format json lists all.\n` : ''),
    tableOf(['Rule', 'Entry', 'Found', 'Repaired', 'Left'], ruleRows),
  ];
  return parts.filter(Boolean).join('\n');
}

function tableOf(header: readonly string[], body: readonly (readonly string[])[]): string {
  const rows = body.length > 0 ? [header, ...body].map((row) => row.map(escapeControls)) : [];
  const widths = header.map((_, column) => rows.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0));
  return rows
    .map(
      (row) =>
        `${row
          .map((cell, column) => cell.padEnd(widths[column] ?? 0))
          .join('  ')
          .trimEnd()}\n`,
    )
    .join('');
}
