// The runs that a suite spells out: the script of a model, and the examples that try its assertions.

import { type Call, outputOf } from '../../../agent/clients/evidence.js';
import { type Data, isObject } from '../../../model/data.js';
import { toText } from '../../../model/json.js';
import type { Setting } from '../../../settings/setting.js';
import { readFilled, readInnerPath } from './forms.js';
import type { Case, Example, ScriptStep } from './suite.js';

export function readScript(setting: Setting): ScriptStep[] {
  return setting.filledList('steps', (step) =>
    readStep(step, step.keys.at(-1) === (setting.data as Data[]).length - 1),
  );
}

function readStep(setting: Setting, isLast: boolean): ScriptStep {
  setting.object(['tool', 'input', 'text', 'repeat'], 'a call, as { tool, input }, or a message, as { text }');
  const [tool, input, text] = ['tool', 'input', 'text'].map((key) => setting.get(key));
  const repeats = setting.optional('repeat', (flag) => flag.boolean());
  if (repeats && !isLast)
    setting.get('repeat')?.note('only the last step can repeat, since no later one would be reached');
  // An agent that is sent back after its final message hears it again.
  if (text && !tool && !input) return { text: text.text(), repeats: repeats ?? isLast };
  if (text || !tool) return setting.refuse('a step has "tool" and "input", or else "text"');
  return { tool: tool.text('the name of a tool'), input: readInput(input), repeats: repeats ?? false };
}

function readInput(input: Setting | undefined): Data {
  return input && !isObject(input.data) ? input.refuseKind('an object of arguments') : (input?.data ?? {});
}

export function readExamples(setting: Setting): Case['examples'] {
  readFilled(setting, ['good', 'bad']);
  const read = (key: string): Example[] =>
    setting.optional(key, (list) => list.filledList('examples', readExample)) ?? [];
  return { good: read('good'), bad: read('bad') };
}

function readExample(setting: Setting): Example {
  if (!isObject(setting.data)) return { name: readInnerPath(setting), workspace: readInnerPath(setting) };
  readFilled(setting, ['workspace', 'answer', 'calls']);
  const answer = setting.optional('answer', ({ data }) => toText(data));
  const calls = setting.optional('calls', (list) => list.list('calls', readCall));
  return {
    name: String(Number(setting.keys.at(-1)) + 1),
    workspace: setting.optional('workspace', (folder) => readInnerPath(folder)),
    answer,
    calls: calls ?? (answer === undefined ? undefined : []),
  };
}

function readCall(setting: Setting): Call {
  setting.object(['tool', 'input', 'output', 'ok'], 'a call, as { tool, input, output }');
  return {
    tool: setting.needed('tool', (name) => name.text('the name of a tool')) ?? setting.giveUp(),
    input: readInput(setting.get('input')),
    output: outputOf(setting.get('output')?.data ?? null),
    ok: setting.optional('ok', (flag) => flag.boolean()) ?? true,
    denied: false,
  };
}
