// Rules and expressions outside the check of a file.
import { describe, expect, test } from 'vitest';
import { transcriptOf } from '../../src/agent/transcript/transcript.js';
import { compileOption } from '../../src/commands/expression-option.js';
import { Evaluator } from '../../src/engine/evaluation.js';
import { jsonFormat } from '../../src/formats/json/index.js';
import { markdownFormat } from '../../src/formats/markdown/index.js';
import { planOf, projectOf, ROOT, shell, TODAY } from '../support/memory.js';

function rootWith(block, files, top) {
  return planOf({ 'contract.json': { contract: 1, files: { 'a.json': block }, ...top }, ...files }).jobs[0]
    .contractRoot;
}

describe('text that is in no file', () => {
  function checked(block, text, { today, transcript, ...more } = {}) {
    const files = { 'contract.json': { 'a.json': block }, 'limits.json': { most: 3 }, 'broken.json': '{' };
    const project = projectOf(files, { inputs: { today, transcript } });
    const rooted = project.contractFor();
    const blocks = rooted.contract.files.map((entry) => entry.block);
    return project.checkText(rooted, { blocks, name: 'answer', text, format: jsonFormat, ...more });
  }
  const run = (...given) => checked(...given).findings.map(({ file, code, message }) => `${file} ${code}: ${message}`);

  test.each([
    [{ required: ['n'] }, '{"n": 1}', []],
    [{ one_of: [['n'], ['m']] }, '{}', [/^answer one_of: the answer needs/]],
    [{ assert: "n <= read('limits.json').most" }, '{"n": 4}', [/^answer assert: .* = 3/]],
    [{ assert: "read('broken.json').most == 1" }, '{}', [/^broken.json parse/]],
    [{ assert: "$today == '2001-01-01'" }, '{}', [/assert: .*= "\d{4}-/]],
    [{ required: ['n'] }, '{', [/^answer parse/]],
  ])('%j on %s', (block, text, expected) => {
    expect(run(block, text)).toEqual(expected.map((each) => expect.stringMatching(each)));
  });

  test('with no rules it need not parse, and the date can be given', () => {
    expect(run({ required: ['n'] }, '{', { blocks: [] })).toEqual([]);
    expect(run({ assert: "$today == '2001-01-01'" }, '{}', { today: '2001-01-01' })).toEqual([]);
  });

  test('all of it counts as typed by the agent, and the caller hears of a skipped rule', () => {
    const cites = (transcript) =>
      checked({ grounded: { urls: '$seen' } }, 'See https://example.com/a', { format: markdownFormat, transcript });
    expect(cites(transcriptOf([shell('ls')], ROOT))).toMatchObject({ findings: [{ code: 'grounded' }], skips: [] });
    expect(cites(undefined)).toMatchObject({ findings: [], skips: [{ file: 'answer' }] });
    expect(run({ assert: '$seen == []' }, '{}')).toEqual([]);
  });
});

describe('an expression from the command line', () => {
  function resultOf(source) {
    const files = { 'a.json': { n: 2, text: `${'a'.repeat(40)}!` }, 'broken.json': '{' };
    const top = { constants: { ten: 10 }, limits: { seconds: 0.05 } };
    const root = rootWith({ let: { twice: 'n * 2' }, absent: ['x'], rules: [{ absent: ['y'] }] }, files, top);
    const { block } = root.contract.files[0];
    const blocks = [block, ...block.blocks];
    const evaluator = new Evaluator(root, { today: TODAY });
    const scope = evaluator.scopeOf(evaluator.open(root.tree.find('a.json')), blocks);
    const result = evaluator.evaluate(compileOption('--expr', source, root.contract, blocks), scope);
    return 'reason' in result ? `none: ${result.reason}` : result.data;
  }

  test.each([
    ['twice + ten', 14],
    ['$today', TODAY],
    ['gone', 'none: gone is missing'],
    ["read('later.json')", expect.stringContaining('later.json')],
    ["read('broken.json').n", 'none: broken.json does not parse'],
    ['range(1, 9999999)', expect.stringMatching(/^none: .*range/)],
    ['text.matches(/^(a+)+$/)', 'none: it took too long'],
  ])('%s', (source, expected) => expect(resultOf(source)).toEqual(expected));

  test('a mistake in it names the option', () => {
    expect(() => resultOf('n +')).toThrow(/^in --expr: /);
  });
});
