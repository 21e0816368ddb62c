// The runs that a suite spells out: a model's script, and the examples that test the assertions.

import { type Call, outputOf } from '../../../agent/clients/evidence.js';
import type { Data } from '../../../model/data.js';
import { toText } from '../../../model/json.js';
import { ANY, anyObject, FLAG, object, text } from '../../../settings/declared.js';
import { FILLED, FOLDER, TOOL_NAME } from './forms.js';

export type ScriptStep = ({ readonly tool: string; readonly input: Data } | { readonly text: string }) & {
  /** Whether the step is served for as long as the agent asks. */
  readonly repeats: boolean;
};

/** A finished run, or the parts of one, on which the assertions are tried. */
export interface Example {
  /** The name in reports. */
  readonly name: string;
  readonly workspace?: string | undefined;
  readonly answer?: string | undefined;
  readonly calls?: readonly Call[] | undefined;
}

const ARGUMENTS = anyObject('an object of arguments');

const STEP = object(
  {
    tool: TOOL_NAME.key('The name of the tool to call.'),
    input: ARGUMENTS.key('Its arguments. They may hold {workspace}, and the names of vars.', {}),
    text: text().key('What the model says.'),
    repeat: FLAG.key('On the last step: serve it for as long as the agent asks.'),
  },
  { wanted: 'a call, as { tool, input }, or a message, as { text }' },
)
  .with({ oneOf: [{ required: ['tool'] }, { required: ['text'] }], not: { required: ['text', 'input'] } })
  .map((step, setting) => {
    const isValid = setting.get('text') ? !setting.get('tool') && !setting.get('input') : setting.get('tool');
    return isValid ? { ...step, setting } : setting.refuse('a step has "tool" and "input", or else "text"');
  });

export const SCRIPT = STEP.filledList('steps').map((steps, { memberKeys }) =>
  steps.map(({ tool, input, text: said = '', repeat, setting }): ScriptStep => {
    const isLast = setting.keys.at(-1) === memberKeys.at(-1);
    if (repeat && !isLast)
      setting.get('repeat')?.note('only the last step can repeat, since no later one would be reached');
    // A final message repeats by default, in case the agent is sent back.
    return tool === undefined ? { text: said, repeats: repeat ?? isLast } : { tool, input, repeats: repeat ?? false };
  }),
);

const CALL = object(
  {
    tool: TOOL_NAME.neededKey('The name of the tool.'),
    input: ARGUMENTS.key('Its arguments.', {}),
    output: ANY.key('What it gave.', null),
    ok: FLAG.key('Whether it succeeded; true unless set.', true),
  },
  { wanted: 'a call, as { tool, input, output }' },
).map((call): Call => ({ ...call, output: outputOf(call.output), denied: false }));

const PARTS = object(
  {
    workspace: FOLDER.key('The folder with its files.'),
    answer: ANY.map(toText).key('Its final message.'),
    calls: CALL.list('calls').key('Its calls, with their results.'),
  },
  FILLED,
).map(
  ({ workspace, answer, calls }, { key }): Example => ({
    name: String(Number(key) + 1),
    workspace,
    answer,
    calls: calls ?? (answer === undefined ? undefined : []),
  }),
);

const EXAMPLE_LIST = FOLDER.map((workspace): Example => ({ name: workspace, workspace }))
  .or(PARTS)
  .filledList('examples');

export const EXAMPLES = object(
  { good: EXAMPLE_LIST.key('Those that must pass.', []), bad: EXAMPLE_LIST.key('Those that must fail.', []) },
  FILLED,
);
