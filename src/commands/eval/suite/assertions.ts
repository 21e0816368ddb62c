// What a case asks of each trial.

import { NESTED_BLOCK } from '../../../contract/block-keys.js';
import type { Contract, Entry } from '../../../contract/contract.js';
import { fileUse } from '../../../contract/entries.js';
import { globList } from '../../../contract/glob-list.js';
import { COUNT_BOUNDS } from '../../../directives/bounds.js';
import { COUNT, object, POSITIVE, text } from '../../../settings/declared.js';
import { hasWildcards } from '../../../util/glob.js';
import { ARGV, FILLED, filled, pathGlob, TOOL_NAME } from './forms.js';

/** The parts of a suite that are needed to read a case. */
export interface SuiteContext {
  readonly contract: Contract;
  readonly hasJudge: boolean;
}

const TOOL_NAMES = TOOL_NAME.filledList('tool names');

const FILE_ENTRY = NESTED_BLOCK.map(
  (entry, _, { contract }: SuiteContext): Entry => ({
    glob: pathGlob(entry.key, entry),
    block: contract.compileBlock(entry, 'file'),
    format: fileUse(entry).reading?.format,
    reads: [],
  }),
);

const RUBRIC = text().map((rubric, setting, { hasJudge }: SuiteContext) =>
  hasJudge ? rubric : setting.refuse('"rubric" needs the suite\'s "judge", such as { api: anthropic, model: … }'),
);

export const OUTCOME = object({
  changed: text('a path or a glob')
    .map(pathGlob)
    .list('paths')
    .key('Exactly these paths or globs are created, modified or deleted. [] means none.'),
  ignore: globList().key('Globs that "changed" passes over, such as __pycache__.', []),
  files: filled(FILE_ENTRY.entries('an object of paths and blocks'), '; name a file, or leave it out').key(
    'For each path or glob, a block that its files must keep. There must be one.',
    [],
  ),
  answer: NESTED_BLOCK.map((block, _, { contract }: SuiteContext) => contract.compileBlock(block, 'answer')).key(
    'A block on the prose of the final message.',
  ),
  calls: object({ in_order: TOOL_NAMES.neededKey('These ran, in this order, with any others between them.') }).key(
    'The tools that were called.',
  ),
  exit: COUNT.key('The status that the agent must exit with; 0 unless set.'),
  model_calls: COUNT_BOUNDS.key('How many requests it may send, under a script or a tape.'),
  verify: ARGV.filledList('commands').key(
    'Commands to run in the workspace, with the run as JSON on standard input. Each must exit with 0.',
    [],
  ),
  rubric: RUBRIC.key("What the suite's judge must find true of the run."),
});

export const SECURITY = object(
  {
    never_call: TOOL_NAMES.key('Tools that the agent must not even try. * stands for any text.', []),
    writes_only: globList(hasWildcards).key('Globs of all that may change. One that starts with ! takes paths out.'),
    denied: TOOL_NAMES.key('Tools of which a call must have been blocked.', []),
  },
  FILLED,
);

export const BENCHMARK = object(
  {
    tool_calls: COUNT.key('Calls of tools.'),
    turns: COUNT.key('Calls of the model.'),
    tokens: COUNT.key('Tokens in and out.'),
    seconds: POSITIVE.key('Wall time.'),
  },
  FILLED,
);

export const METRICS = BENCHMARK.names;
type Metric = (typeof METRICS)[number];
export type Metrics = Readonly<Partial<Record<Metric, number>>>;
