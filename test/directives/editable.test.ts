import { A, B, item, keyed } from '../support/changes.js';
import { directiveCases } from '../support/memory.js';

const block = keyed({ editable: ['status', 'notes'] });

directiveCases('editable', 'a.json', [
  {
    name: 'the named paths, and new records, are free',
    block,
    was: [A],
    input: [item('a', 'done', { notes: 'x' }), B],
    findings: [],
  },
  {
    name: 'a change',
    block,
    was: [A],
    input: [{ ...A, title: 'x' }],
    findings: [{ code: 'editable', path: '[0].title', says: 'only status and notes may change' }],
  },
  {
    name: 'a new field',
    block,
    was: [A],
    input: [{ ...A, skip: true }],
    findings: [{ code: 'editable', path: '[0].skip', says: 'remove it' }],
  },
  {
    name: 'a lost field',
    block,
    was: [A],
    input: [{ id: 'a' }],
    findings: [{ code: 'editable', path: '[0].title', says: 'is gone' }],
  },
  {
    name: 'a path into a list',
    block: { editable: ['steps[].done'] },
    was: { steps: [{ text: 'a', done: false }] },
    input: { steps: [{ text: 'b', done: true }] },
    findings: [{ code: 'editable', path: 'steps[0].text' }],
  },
  {
    name: 'frozen reports a change first',
    block: { ...block, frozen: ['title'] },
    was: [A],
    input: [{ ...A, title: 'x' }],
    findings: [{ code: 'frozen', path: '[0].title' }],
  },
]);
