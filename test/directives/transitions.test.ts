import { directiveCases } from '../support/memory.js';

const block = { transitions: { status: { todo: ['doing'], doing: ['review'], review: ['doing', 'done'] } } };
const step = (name, from, to, says) => ({
  name,
  block,
  was: { status: from },
  input: { status: to, edited: true },
  findings: says ? [{ code: 'transitions', path: 'status', says }] : [],
});

directiveCases('transitions', 'a.json', [
  step('no step', 'done', 'done'),
  step('several steps at once', 'todo', 'done'),
  step('a step back', 'doing', 'todo', '"doing" may become only "review" or "done"'),
  step('a final value', 'done', 'doing', '"done" is final'),
  step('an unknown value can be mended', 'dnoe', 'todo'),
  step('a first value', undefined, 'done'),
  step('removing the value', 'todo', undefined, 'is gone'),
  {
    name: 'booleans match by their text',
    block: { transitions: { passes: { false: [true] } } },
    was: { passes: true },
    input: { passes: false },
    findings: [{ code: 'transitions', path: 'passes' }],
  },
]);
