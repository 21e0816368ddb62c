import { resolve } from 'node:path';
import { Argument, Option } from 'commander';
import { singleRulesOf } from '../../contract/single-rules.js';
import type { Job } from '../../engine/plan/plan.js';
import { pathFrom } from '../../files/paths.js';
import type { TreeEntry } from '../../files/tree.js';
import { toJson } from '../../model/json.js';
import { escapeControls } from '../../model/wording.js';
import { plainLine } from '../../report/plain.js';
import { summaryLine } from '../../report/summary.js';
import { withCalls } from '../calls.js';
import {
  CALLS_OPTION,
  CHECK_EXIT_CODES,
  CONTRACT_OPTIONS,
  type CommandDefinition,
  type Invocation,
  TODAY_OPTION,
  VAR_OPTION,
} from '../define.js';
import { fromHead } from '../earlier.js';
import { EXIT_FAILED, EXIT_OK } from '../exit.js';
import { compileOption } from '../expression-option.js';
import { styleOf } from '../terminal.js';
import { formatExplanation } from './report.js';
import { RuleLog } from './rule-log.js';

interface ExplainFlags {
  readonly expr?: string;
  readonly calls?: string;
}

export const explainCommand: CommandDefinition<ExplainFlags> = {
  name: 'explain',
  description: 'show what each rule makes of one file, and where its numbers come from',
  argument: new Argument('<file>'),
  options: [
    ...CONTRACT_OPTIONS,
    new Option('--expr <expression>', 'print only the value of this expression on the file'),
    CALLS_OPTION,
    TODAY_OPTION,
    VAR_OPTION,
  ],
  exitCodes: CHECK_EXIT_CODES,
  run: runExplain,
};

function runExplain({ args: [path = ''], flags, project: today, host }: Invocation<ExplainFlags>): number {
  const { cwd } = host;
  const onDisk = today.withInputs({ before: fromHead() });
  const plan = onDisk.plan([path]);
  const { contractRoot, targets } = plan.jobs[0] as Job;
  const { contract, tree } = contractRoot;
  const entry = tree.find(pathFrom(tree.root, resolve(cwd, path))) as TreeEntry;
  // For a folder, explain only the folder's own rules, not the rules of its files.
  const ownTargets = new Map([...targets].filter(([key]) => key === entry.path));
  const entries = ownTargets.get(entry.path)?.entries ?? [];
  const project = withCalls(onDisk, plan, flags.calls);
  const ruleLog = new RuleLog(singleRulesOf(contract, entries));
  const outcome = project.check(
    { ...plan, jobs: [{ contractRoot, targets: ownTargets, coversRoot: false, paths: [entry.path] }] },
    { observer: ruleLog },
  );
  const exitCode = outcome.report.summary.errors > 0 ? EXIT_FAILED : EXIT_OK;
  const evaluator = project.evaluator(contractRoot);
  const document = evaluator.open(entry);
  if (flags.expr === undefined) {
    ruleLog.close();
    const explanation = formatExplanation(contract, entries, ruleLog, document, { cwd, ...styleOf(host) });
    const unexplained = outcome.report.findings.filter(({ code }) => code === 'parse' || code === 'limit');
    host.stdout.write(`${explanation}${[...unexplained.map(plainLine), summaryLine(outcome)].join('\n')}\n`);
    return exitCode;
  }
  const blocks = entries.map(({ block }) => block).filter(({ each }) => !each);
  const result = evaluator.evaluate(
    compileOption('--expr', flags.expr, contract, blocks),
    evaluator.scopeOf(document, blocks, entries[0]),
  );
  if ('reason' in result)
    host.stderr.write(`It cannot be evaluated: ${escapeControls(document.problems[0]?.message ?? result.reason)}\n`);
  else host.stdout.write(`${toJson(result.data, '').split('\n').map(escapeControls).join('\n')}\n`);
  return 'reason' in result ? EXIT_FAILED : exitCode;
}
