// The settings that concern the agent, and not its files.

import { PATH } from '../directives/forms.js';
import { COUNT, choice, FLAG, object, POSITIVE, text } from '../settings/declared.js';
import type { Setting } from '../settings/setting.js';
import { compileRegex, delimitedRegex, everyMatchOf } from '../util/regex.js';
import { NESTED_BLOCK } from './block-keys.js';
import type { BlockCompiler } from './blocks.js';
import type { Block, Budget, ToolSettings } from './contract.js';
import { globList } from './glob-list.js';

export const HOOKS = object({
  brief: FLAG.key('Whether the agent is told the contract at its start.', true),
  scope: choice(['file', 'folder']).key(
    'Whether a write is answered with the findings of its file, or of its whole folder.',
    'file',
  ),
  repairs: COUNT.key('How often in a turn the agent is sent back; 3 unless set.', 3),
  protect: FLAG.key(
    'Whether the agent is sent back to restore the contract, its schemas, baseline and fixtures.',
    false,
  ),
  fix: FLAG.key('Whether values that are certain are corrected in the files that the agent writes.', false),
});

/** A regex of `redact`. As in a phrase, the regex may be written between slashes. */
export const MASK = text('a regex').parsed('regex', (source) =>
  everyMatchOf(delimitedRegex(source) ?? compileRegex(source)),
);

const DROP_PATH = PATH.map((path, setting) =>
  path.length > 0 ? path : setting.refuse('name a field; the whole result cannot be dropped'),
);

export const TOOLS = object({
  allow: text('the name of a tool').list('tool names').key('The only tools allowed. * stands for any text.'),
  write: globList().key('Globs of where file tools may write. One that starts with ! takes paths out.'),
  rules: NESTED_BLOCK.list('blocks').key('Blocks on the arguments of a call. $tool is its name.', []),
  redact: MASK.list('regexes').key('Regexes of what is masked in tool results, traces and tapes.', []),
  drop: DROP_PATH.list('paths').key('Paths that are taken out of every tool result.', []),
});

export const BUDGET = object({
  tool_calls: COUNT.key('How many tool calls.'),
  turns: COUNT.key('How many calls of the model. Only the library can count these.'),
  seconds: POSITIVE.key('How long.'),
}).map(({ tool_calls, ...others }): Budget => ({ toolCalls: tool_calls, ...others }));

/** `layers` are the contract's `tools`, then each extended contract's. A local rule must not remove a shared rule. */
export function readTools(layers: readonly Setting[], blocks: BlockCompiler): ToolSettings {
  const all = layers.flatMap((layer) => layer.attempt(() => TOOLS.read(layer, undefined)) ?? []);
  const compile = (block: Setting): Block => blocks.compile(block, { kind: 'tool', mayBeRow: false });
  return {
    allow: all.find(({ allow }) => allow)?.allow,
    write: all.find(({ write }) => write)?.write,
    rules: all.toReversed().flatMap(({ rules }) => rules.flatMap((block) => block.attempt(compile) ?? [])),
    redact: all.toReversed().flatMap(({ redact }) => redact),
    drop: all.toReversed().flatMap(({ drop }) => drop),
  };
}
