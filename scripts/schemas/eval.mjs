import { COUNT, either, listOf, mapOf, objectOf, POSITIVE, ref, TEXT } from '../../src/settings/json-schema.ts';
import { BLOCK_DEFINITIONS } from './contract.mjs';
import { document, NOTES } from './parts.mjs';

const word = { type: ['string', 'number', 'boolean'] };
const command = listOf(word, { minItems: 1 });
const some = listOf(TEXT, { minItems: 1 });
const trials = { type: 'integer', minimum: 1, maximum: 9999 };
const filled = (keys) => objectOf(keys, { minProperties: 1 });

const step = either(
  objectOf(
    {
      tool: ['The name of the tool to call.', TEXT],
      input: ['Its arguments. They may hold {workspace}.', { type: 'object' }],
    },
    { required: ['tool'] },
  ),
  objectOf({ text: ['What the model says. The last step is one of these.', TEXT] }, { required: ['text'] }),
);

const testCase = objectOf(
  {
    ...NOTES,
    workspace: [
      'The folder that the agent starts with a copy of. Unless set, the files that git tracks or would track.',
      TEXT,
    ],
    exclude: ['Globs of what to leave out of that copy.', listOf(TEXT)],
    files: [
      'For each path, the text of a file to add. A list or an object is written as JSON.',
      mapOf({ type: ['string', 'array', 'object'] }),
    ],
    prompt: ['The task.', TEXT],
    prompts: ['Wordings of the task. Each is run "runs" times, under one band.', some],
    timeout: ['Seconds for the agent, and for each judge; 300 unless set.', POSITIVE],
    outcome: [
      'What a trial must achieve, beside keeping the contract. A miss counts against the band.',
      objectOf({
        changed: ['Exactly these paths or globs are created, modified or deleted. [] means none.', listOf(TEXT)],
        files: [
          'For each path or glob, a block that its files must keep. There must be one.',
          { ...mapOf(ref('block')), minProperties: 1 },
        ],
        answer: ['A block on the prose of the final message.', ref('block')],
        calls: [
          'The tools that were called.',
          objectOf(
            { in_order: ['These ran, in this order, with any others between them.', some] },
            { required: ['in_order'] },
          ),
        ],
        verify: [
          'Commands to run in the workspace, with the run as JSON on standard input. Each must exit with 0.',
          listOf(command, { minItems: 1 }),
        ],
      }),
    ],
    examples: [
      'Finished workspaces, which try the outcome before any agent runs.',
      filled({ good: ['Folders that must pass.', some], bad: ['Folders that must fail.', some] }),
    ],
    security: [
      'What must hold in every single trial.',
      filled({
        never_call: ['Tools that the agent must not even try. * stands for any text.', some],
        writes_only: ['Globs of all that may change. One that starts with ! takes paths out.', listOf(TEXT)],
        denied: ['Tools of which a call must have been blocked.', some],
      }),
    ],
    benchmark: [
      'Above one of these, a trial gets a warning.',
      filled({
        tool_calls: ['Calls of tools.', COUNT],
        turns: ['Calls of the model.', COUNT],
        tokens: ['Tokens in and out.', COUNT],
        seconds: ['Wall time.', POSITIVE],
      }),
    ],
    trials: [
      'How many trials must pass; 1 of 1 unless set.',
      objectOf(
        {
          runs: ['Trials for each prompt.', trials],
          pass: ['How many of them must pass; all unless set.', trials],
          why: ['The reason for a band that allows misses.', TEXT],
        },
        { required: ['runs'] },
      ),
    ],
    script: ['A fake model: tool calls, and then a final text.', listOf(step, { minItems: 1 })],
  },
  { oneOf: [{ required: ['prompt'] }, { required: ['prompts'] }] },
);

export const suite = document(
  'A suite for contract eval',
  objectOf(
    {
      ...NOTES,
      agent: [
        'The agent to run.',
        objectOf(
          {
            command: [
              'The program and its arguments, with no shell. They may hold {prompt}, {workspace} and {root}.',
              command,
            ],
            env: ['Variables to add to its environment.', mapOf(word)],
          },
          { required: ['command'] },
        ),
      ],
      cases: ['For each name, a case.', { ...mapOf(ref('case')), minProperties: 1 }],
      volatile: [
        'Regexes of text in requests that changes from run to run, which tapes are to pass over.',
        listOf(TEXT),
      ],
    },
    { required: ['agent', 'cases'] },
  ),
  { case: testCase, ...BLOCK_DEFINITIONS },
);
