import { resolve } from 'node:path';
import type { LocatingFlags } from '../../contract/resolve.js';
import { singleRulesOf } from '../../contract/single-rules.js';
import { check } from '../../engine/check.js';
import { compileOption, Evaluator, NoValue } from '../../engine/evaluation.js';
import { type Job, planChecks } from '../../engine/plan/plan.js';
import { utcToday } from '../../expressions/functions/dates.js';
import { disk } from '../../files/disk.js';
import { pathFrom } from '../../files/paths.js';
import type { TreeEntry } from '../../files/tree.js';
import { toJson } from '../../model/json.js';
import { escapeControls } from '../../model/wording.js';
import { plainLine } from '../../report/plain.js';
import { summaryLine } from '../../report/summary.js';
import { transcriptFrom } from '../calls.js';
import { DOES_NOT_HOLD, HOLDS } from '../exit.js';
import { outputWidth, STDERR, STDOUT, usesColour, write } from '../terminal.js';
import { formatExplanation, RuleLog } from './index.js';

export interface ExplainFlags extends LocatingFlags {
  readonly today?: string;
  readonly expr?: string;
  readonly calls?: string;
}

export function runExplain(path: string, flags: ExplainFlags): number {
  const cwd = process.cwd();
  const plan = planChecks({ source: disk, cwd, paths: [path], contract: flags.contract, root: flags.root });
  const { contractRoot, targets } = plan.jobs[0] as Job;
  const { contract, tree } = contractRoot;
  const entry = tree.find(pathFrom(tree.root, resolve(cwd, path))) as TreeEntry;
  // For a folder, explain only the folder's own rules, not those of the files in it.
  const own = new Map([...targets].filter(([key]) => key === entry.path));
  const entries = own.get(entry.path)?.entries ?? [];
  const today = flags.today ?? utcToday();
  const transcript = transcriptFrom(flags.calls, plan, cwd);
  const ruleLog = new RuleLog(singleRulesOf(contract, entries));
  const outcome = check(
    { ...plan, jobs: [{ contractRoot, targets: own, coversRoot: false }] },
    { cwd, stage: 'finish', today, transcript, observer: ruleLog },
  );
  const exitCode = outcome.report.summary.errors > 0 ? DOES_NOT_HOLD : HOLDS;
  const evaluator = new Evaluator(contractRoot, today, transcript);
  const document = evaluator.open(entry);
  if (flags.expr === undefined) {
    ruleLog.close();
    const explanation = formatExplanation(contract, entries, ruleLog, document, {
      cwd,
      colour: usesColour(),
      width: outputWidth(),
    });
    const unexplained = outcome.report.findings.filter(({ code }) => code === 'parse' || code === 'limit');
    write(STDOUT, `${explanation}${[...unexplained.map(plainLine), summaryLine(outcome)].join('\n')}\n`);
    return exitCode;
  }
  const blocks = entries.map(({ block }) => block).filter(({ each }) => !each);
  const result = evaluator.evaluate(
    compileOption('--expr', flags.expr, contract, blocks),
    evaluator.scopeOf(document, blocks),
  );
  if (result instanceof NoValue)
    write(STDERR, `It cannot be evaluated: ${escapeControls(document.problems[0]?.message ?? result.reason)}\n`);
  else write(STDOUT, `${toJson(result.data, '').split('\n').map(escapeControls).join('\n')}\n`);
  return result instanceof NoValue ? DOES_NOT_HOLD : exitCode;
}
