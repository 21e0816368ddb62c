// A finding must say what is there and how to fix it, so these hold messages to the letter.
import { expect, test } from 'vitest';
import { runJob } from '../../src/engine/run/job.js';
import { Changes } from '../../src/model/reads.js';
import { expectFindings, findingsOf, planOf, RUN } from './memory.js';

const titleOf = (block) => JSON.stringify(block).slice(0, 120);

/** Cases on one file, each named by its block. */
export function messageCases(file, table) {
  for (const { block, input, files, findings } of table) {
    test(titleOf(block), () =>
      expectFindings(findingsOf({ files: { [file]: block } }, { [file]: input, ...files }), findings, { file }),
    );
  }
}

/** Cases on the folder `d`, where `input` is the files of the project. */
export function folderMessageCases(table) {
  for (const { block, input, findings } of table)
    test(titleOf(block), () => expectFindings(findingsOf({ folders: { d: block } }, input), findings));
}

/** Each row is a block, the file's content, and how each message ends. */
export function endings(file, table, others) {
  test.each(table)('%j on %j', (block, input, expected, options) => {
    const findings = findingsOf({ files: { [file]: block } }, { [file]: input, ...others }, options);
    expect(
      findings.map(({ message }, index) => (message.endsWith(expected[index]) ? expected[index] : message)),
    ).toEqual(expected);
  });
}

/** Each case is a block, the text of a Markdown file that breaks it, and the options of the run. */
export function expectOwnFingerprints(cases) {
  const prints = cases.map(
    ([block, text, options]) => findingsOf({ files: { 'a.md': block } }, { 'a.md': text }, options)[0].fingerprint,
  );
  expect(new Set(prints).size).toBe(cases.length);
}

/** The block is for a folder of two files that share an `id`, and whose `next` names the other's `key`. */
export function expectBlamed(block, other) {
  const files = { 'd/a.json': { id: 1, key: 'a', next: ['b'] }, 'd/b.json': { id: 1, key: 'b', next: ['a'] } };
  const [{ reads }] = runJob(
    planOf({ 'contract.json': { contract: 1, folders: { d: block } }, ...files }).jobs[0],
    RUN,
  ).rawFindings;
  expect(new Changes([`d/${other}`]).affects(reads)).toBe(true);
}
