import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv } from 'ajv';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { SCHEMAS } from '../../scripts/schemas/index.mjs';
import { toPublicReport } from '../../src/model/finding.js';
import { outcomeOf } from '../support/memory.js';
import { REPOSITORY } from '../support/project.js';

const read = (path) => readFileSync(join(REPOSITORY, path), 'utf8');

function faultsOf(name, data) {
  const validate = new Ajv({ strict: false, validateFormats: false }).compile(SCHEMAS[name]);
  return validate(data) ? [] : validate.errors;
}

function* undescribed(schema, path = '') {
  if (typeof schema !== 'object' || schema === null) return;
  for (const [key, property] of Object.entries(schema.additionalProperties === false ? (schema.properties ?? {}) : {}))
    if (!property.description) yield `${path}/${key}`;
  for (const [key, inner] of Object.entries(schema)) yield* undescribed(inner, `${path}/${key}`);
}

describe.each(Object.keys(SCHEMAS))('%s.schema.json', (name) => {
  test('is what `npm run schemas` writes', () => {
    expect(JSON.parse(read(`schemas/${name}.schema.json`))).toEqual(SCHEMAS[name]);
  });

  test('describes every key', () => {
    expect([...undescribed(SCHEMAS[name])]).toEqual([]);
  });
});

test("the example and the manual's contracts are valid", () => {
  const inManual = readdirSync(join(REPOSITORY, 'docs'), { recursive: true })
    .filter((page) => page.endsWith('.md'))
    .flatMap((page) => [...read(`docs/${page}`).matchAll(/^```yaml contract\.yaml\n([\s\S]*?)^```$/gm)])
    .filter(([, text]) => !text.includes('requierd'))
    .map(([, text]) => parse(text));
  expect(inManual.length).toBeGreaterThan(30);
  for (const contract of [JSON.parse(read('contract.json')), ...inManual])
    expect(faultsOf('contract', contract), JSON.stringify(contract)).toEqual([]);
});

test.each([
  { contract: 1, flies: {} },
  { contract: 1, files: { a: { requierd: [] } } },
  { 'a.json': { ranges: { a: { least: 1 } } } },
  { contract: 1, budget: { tool_calls: 'many' } },
])('%j is not', (contract) => {
  expect(faultsOf('contract', contract)).not.toEqual([]);
});

test("the example's expectations and a real report are valid", () => {
  for (const path of readdirSync(join(REPOSITORY, 'fixtures'), { recursive: true }))
    if (path.endsWith('expected.json')) expect(faultsOf('expected', JSON.parse(read(`fixtures/${path}`)))).toEqual([]);
  const { report } = outcomeOf({ 'contract.json': { 'a.json': { required: ['id'] } }, 'a.json': {} });
  expect([report.findings.length, faultsOf('report', toPublicReport(report))]).toEqual([1, []]);
});

test('the schema of suites takes the example, and no unknown key', () => {
  expect(faultsOf('eval', parse(read('evals/vendors.eval.yaml')))).toEqual([]);
  expect(
    faultsOf('eval', { agent: { command: ['a'] }, cases: { a: { prompt: 'A', outcome: { chnaged: [] } } } }),
  ).not.toEqual([]);
});
