// Runs `mutate` on files held in memory.
import { expect, test } from 'vitest';
import { inputOfFixtures } from '../../src/commands/mutate/originals.js';
import { mutate } from '../../src/commands/mutate/run.js';
import { projectOf, ROOT } from './memory.js';

/** `files` make up the fixture `good`; `others` are named from the root. */
export function mutationOf(contract, files, others = {}) {
  const inFixture = Object.entries(files).map(([name, content]) => [`fixtures/good/${name}`, content]);
  const project = projectOf({
    'contract.json': { contract: 1, ...contract },
    ...Object.fromEntries(inFixture),
    ...others,
  });
  return mutate(inputOfFixtures(project.contractFor().contract, ROOT, project), ROOT);
}

export const nameOfRule = ({ rule: { clause } }) => `${clause.code} ${clause.target}`.trimEnd();

export const unprovenIn = ({ rules }) => rules.filter(({ unproven }) => unproven).map(nameOfRule);

/** Cases on one file. `rules` is how many single rules the block has, and `unproven` names those left without proof. */
export function proofCases(file, table) {
  for (const { name, block, input, rules, unproven = [], top, files, others } of table) {
    test(name, () => {
      const result = mutationOf({ files: { [file]: block }, ...top }, { [file]: input, ...files }, others);
      expect({ unproven: unprovenIn(result), rules: result.rules.length }).toEqual({ unproven, rules });
    });
  }
}

/** Each row is a block, a file, its content, the names of the block's single rules, and those left without proof. */
export function provenRules(table) {
  test.each(table)('%j is proven', (block, file, input, rules, unproven) => {
    const result = mutationOf({ files: { [file]: block } }, { [file]: input });
    expect([result.rules.map(nameOfRule), unprovenIn(result)]).toEqual([rules, unproven]);
  });
}
