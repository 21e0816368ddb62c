import { expect } from 'vitest';
import { Workspace } from '../../src/engine/run/workspace.js';
import { compileExpression } from '../../src/expressions/compile.js';
import { scopeOfDocument } from '../../src/expressions/scope.js';
import { Value } from '../../src/model/value.js';
import { expectFindings, findingsOf, planOf, RUN } from './memory.js';

/** The scope of the first file's record. The second argument has the inputs and the options of a run. */
export function scopeOn(files, { call, task, transcript, ...options } = {}) {
  const [{ contractRoot }] = planOf({
    'contract.json': { contract: 1, files: { '*': { absent: ['x'] } } },
    ...files,
  }).jobs;
  const workspace = new Workspace(contractRoot, { ...options, inputs: { ...RUN.inputs, call, task, transcript } });
  return scopeOfDocument(workspace, workspace.open(contractRoot.tree.find(Object.keys(files)[0])));
}

/** An expression, with what compiling it noted in `usage`. */
export function compiled(source, { constants = {}, lets = {}, ...more } = {}) {
  const names = {
    lets: new Map(),
    constants: new Map(Object.entries(constants).map(([name, data]) => [name, new Value(data)])),
    usage: { parents: 0 },
    ...more,
  };
  for (const [name, text] of Object.entries(lets))
    names.lets.set(name, { name, owner: names, expression: compileExpression(text, names) });
  return { ...compileExpression(source, names), usage: names.usage, owner: names };
}

/** The expression is true and its negation is caught, so a checker that evaluates nothing cannot pass. */
export function expectHolds(expression, files, name = Object.keys(files)[0]) {
  const rules = [
    { id: 'itself', assert: expression },
    { id: 'negation', assert: `!(${expression})` },
  ];
  const findings = findingsOf({ files: { [`/${name}`]: { rules } } }, files);
  expect(findings.map(({ code, rule, message }) => (rule === 'negation' ? code : message))).toEqual(['assert']);
}

/** The expression gives one finding, which is `unevaluable` unless `expected` has another code. */
export function expectFails(expression, files, expected) {
  const name = Object.keys(files)[0];
  const findings = findingsOf({ files: { [`/${name}`]: { assert: `[${expression}] == []` } } }, files);
  expectFindings(findings, [expected], { code: 'unevaluable' });
}
