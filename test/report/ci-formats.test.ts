import { Ajv } from 'ajv';
import addFormats from 'ajv-formats';
import { SaxesParser } from 'saxes';
import { describe, expect, test } from 'vitest';
import { CODES, summaryOf } from '../../src/directives/index.js';
import { jobSummary } from '../../src/report/github.js';
import { FORMATTERS } from '../../src/report/index.js';
import { outcomeOf } from '../support/memory.js';

const HOSTILE = 'x\n::error::forged\r%0A ]]></failure> & <b a="\'"> \u0000\u001b\ud800\uffff [a](https://example.com)';
const ODD_FILE = 'a b,line=9::#?%\n<é>.json';
const contract = {
  '*.json': {
    rules: [
      { id: 'r,::\n', assert: 'ok', message: '{text}' },
      { severity: 'warning', required: ['note'] },
    ],
  },
};
const files = {
  'contract.json': contract,
  [ODD_FILE]: { ok: false, text: HOSTILE },
  'clean.json': { ok: true, note: 1 },
};
const format = (name, project = files) => FORMATTERS[name](outcomeOf(project), { quiet: false });

test('github gives one command a finding, whatever the data', () => {
  const file = 'file=a b%2Cline=9%3A%3A#?%25%0A<é>.json';
  const place = 'a b,line=9::#?%25\\n<é>.json';
  expect(format('github').split(/[\r\n]/)).toEqual([
    `::warning ${file},line=1,col=1,title=contract%3A required::${place}:1:1: note is missing; add it`,
    expect.stringContaining(
      `::error ${file},line=2,col=3,title=contract%3A assert::${place}:2:3: x\\n::error::forged\\r%250A`,
    ),
    '1 error and 1 warning in 2 files',
    '',
  ]);
});

test('the job summary is one block of HTML, whatever the data', () => {
  const summary = jobSummary(outcomeOf(files)).trim();
  const [tags, parser] = [[], new SaxesParser({ fragment: true })];
  parser.on('opentag', ({ name }) => tags.push(name));
  parser.write(summary).close();
  expect([...new Set(tags)]).toEqual(['h3', 'table', 'tr', 'th', 'td']);
  expect(summary).not.toMatch(/\n\s*\n/);
  expect(summary).toMatch(/1 error and 1 warning.*<td>error<.*<td>warning</s);
});

const ALIKE = { 'contract.json': { 'a.md': { sections: ['One', 'Two'], forbid: ['TODO'] } }, 'a.md': 'TODO\n\nTODO\n' };

test('gitlab tells alike findings apart, and keeps their fingerprints when lines move', () => {
  const issuesOf = (project) => JSON.parse(format('gitlab', project));
  const fingerprints = (project) =>
    issuesOf(project)
      .map(({ fingerprint }) => fingerprint)
      .sort();
  expect(new Set(fingerprints(ALIKE)).size).toBe(4);
  expect(fingerprints({ ...ALIKE, 'a.md': `Intro\n\n${ALIKE['a.md']}` })).toEqual(fingerprints(ALIKE));
  expect(issuesOf(files)).toMatchObject([
    { check_name: 'required', severity: 'minor', description: 'note is missing; add it' },
    { severity: 'major', location: { path: ODD_FILE, lines: { begin: 2 } } },
  ]);
});

test('no two tests of junit share a name', () =>
  expect(format('junit', ALIKE).match(/(?<= name=")\d[^"]*/g)).toEqual([
    '1:1 forbid',
    '1:1 sections',
    '1:1 sections (2)',
    '3:1 forbid',
  ]));

test('every code has a summary for its SARIF rule', () =>
  expect(CODES.filter((code) => !summaryOf(code)?.endsWith('.'))).toEqual([]));

describe('sarif', () => {
  test("a rule's help is its hint", () => {
    const project = {
      'contract.json': { 'a.json': { id: 'named', hint: 'Ask the owner.', required: ['a'] } },
      'a.json': {},
    };
    expect(JSON.parse(format('sarif', project)).runs[0].tool.driver.rules).toMatchObject([
      {
        shortDescription: { text: "Breaks the contract's rule named" },
        fullDescription: { text: expect.stringContaining('must be present') },
        help: { text: 'Ask the owner.' },
      },
    ]);
  });

  // The schema is written in draft-04, but uses nothing that draft-07 reads differently.
  const { $schema, id, ...schema } = require('@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json');
  const validate = addFormats(new Ajv({ strict: false, unicodeRegExp: false })).compile(schema);

  test.each([
    { name: 'with findings', project: files },
    { name: 'without', project: { ...files, [ODD_FILE]: files['clean.json'] } },
  ])('validates against the 2.1.0 schema $name', ({ project }) => {
    const log = JSON.parse(format('sarif', project));
    validate(log);
    expect(validate.errors).toBeNull();
    expect(validate({ ...log, runs: [{}] })).toBe(false);
  });

  test('places each result, and links it to its rule', () => {
    const [{ tool, results }] = JSON.parse(format('sarif')).runs;
    const { artifactLocation, region } = results[1].locations[0].physicalLocation;
    expect([decodeURIComponent(artifactLocation.uri), region]).toEqual([
      ODD_FILE,
      { startLine: 2, startColumn: 3, endLine: 2, endColumn: 14 },
    ]);
    expect(results.map(({ level, ruleIndex }) => [level, tool.driver.rules[ruleIndex].id])).toEqual([
      ['warning', 'required'],
      ['error', 'assert/r,::\n'],
    ]);
  });
});

test('junit is well-formed, whatever the data', () => {
  const tags = [];
  const parser = new SaxesParser();
  parser.on('opentag', (tag) => tags.push(tag));
  parser.write(format('junit')).close();
  expect(tags.map(({ name }) => name)).toEqual([
    'testsuites',
    'testsuite',
    'testcase',
    'system-out',
    'testcase',
    'failure',
    'testcase',
  ]);
  expect(tags[1].attributes).toMatchObject({ tests: '3', failures: '1' });
  expect(tags[5].attributes.message).toContain(']]></failure> & <b a="\'">');
});
