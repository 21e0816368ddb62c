import type { Contract, Entry } from '../../../contract/contract.js';
import { fileUse } from '../../../contract/entries.js';
import { readGlobList } from '../../../contract/glob-list.js';
import { readCountBounds } from '../../../directives/bounds.js';
import type { Setting } from '../../../settings/setting.js';
import { hasWildcards } from '../../../util/glob.js';
import { readArgv, readFilled, readPathGlob, readToolNames } from './forms.js';
import { METRICS, type Metrics, type OutcomeAssertions, type SecurityAssertions } from './suite.js';

export const OUTCOME_KEYS = [
  'changed',
  'ignore',
  'files',
  'answer',
  'calls',
  'exit',
  'model_calls',
  'verify',
  'rubric',
];
export const SECURITY_KEYS = ['never_call', 'writes_only', 'denied'];

export function readOutcome(setting: Setting | undefined, contract: Contract, hasJudge: boolean): OutcomeAssertions {
  const outcome = setting?.attempt(() => setting.object(OUTCOME_KEYS));
  if (!hasJudge)
    outcome?.get('rubric')?.note('"rubric" needs the suite\'s "judge", such as { api: anthropic, model: … }');
  return {
    ignore: outcome?.optional('ignore', (globs) => readGlobList(globs)) ?? [],
    exit: outcome?.optional('exit', (status) => status.count()),
    modelCalls: outcome?.optional('model_calls', (bounds) => readCountBounds(bounds)),
    rubric: outcome?.optional('rubric', (text) => text.text()),
    changed: outcome?.optional('changed', (paths) => paths.list('paths', (path) => readPathGlob(path))),
    files: outcome?.optional('files', (files) => readFiles(files, contract)) ?? [],
    answer: outcome?.optional('answer', (block) => contract.compileBlock(block, 'answer')),
    callsInOrder: outcome?.optional('calls', (calls) => calls.object(['in_order']).needed('in_order', readToolNames)),
    verify: outcome?.optional('verify', (commands) => commands.filledList('commands', readArgv)) ?? [],
  };
}

function readFiles(setting: Setting, contract: Contract): Entry[] {
  const entries = setting.entries(
    'an object of paths and blocks',
    (entry): Entry => ({
      glob: readPathGlob(entry, entry.key),
      block: contract.compileBlock(entry, 'file'),
      format: fileUse(entry).reading?.format,
      reads: [],
    }),
  );
  return setting.memberKeys.length > 0 ? entries : setting.refuse('"files" is empty; name a file, or leave it out');
}

export function readSecurity(setting: Setting | undefined): SecurityAssertions {
  const security = setting?.attempt(() => readFilled(setting, SECURITY_KEYS));
  return {
    neverCall: security?.optional('never_call', readToolNames) ?? [],
    writesOnly: security?.optional('writes_only', (globs) => readGlobList(globs, hasWildcards)),
    denied: security?.optional('denied', readToolNames) ?? [],
  };
}

export function readBenchmark(setting: Setting): Metrics {
  readFilled(setting, METRICS);
  const read = (limit: Setting): number => (limit.key === 'seconds' ? limit.positive() : limit.count());
  return Object.fromEntries(METRICS.map((metric) => [metric, setting.optional(metric, read)]));
}
