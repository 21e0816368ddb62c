import { describe, test } from 'vitest';
import { endings, expectOwnFingerprints } from '../support/findings.js';
import { called, directiveCases, shell } from '../support/memory.js';

const TEST = { ran: ['npm test'] };
const fails = (says) => [{ code: 'ran', says }];
const warns = (says) => [{ code: 'ran', severity: 'warning', says }];
const onCommand = (findings) => (command) => ({ name: command, block: TEST, steps: [shell(command)], findings });
const wrote = (file) => called('Write', { file_path: file });
const AFTER = { ran: [{ command: 'npm test', after: 'src/**' }] };
const OUTPUT = { ran: [{ command: '/(npm|pnpm) test/', output: '0 failed' }] };

directiveCases(
  'ran',
  'a.md',
  [
    ...[
      'npm test',
      'cd app && npm  test -- --run 2>&1 && echo ok',
      'ls; CI=1 timeout 60 npm "test" > log.txt\n',
      '(cd app; npm test) # all of it',
      'set -euo pipefail\nnpm test | tail\necho done',
      'npm test && ls | head',
      "/bin/bash -lc 'npm test'",
      'check() { npm test; }; check',
      'time npm test',
      '& npm test',
      'cd "C:\\a\\"; npm test',
      'npm ci\r\nnpm test\r\n',
      '{ cd app; npm test; } > log.txt',
      'cat > a.txt <<END\nx\nEND\nnpm test',
    ].map(onCommand([])),
    ...[
      'echo npm test',
      'npm test:unit',
      'git commit -m "a; npm test"',
      '# npm test',
      'check() { npm test; }',
      "cat > run.sh <<'END-SCRIPT'\nnpm test\nEND-SCRIPT",
      "cat <<'END'\nnpm test\nEND",
    ].map(onCommand(fails('was not run'))),
    ...[
      'npm test | tail',
      'npm test || true',
      'npm test; echo $?',
      'npm test &',
      'true || npm test',
      'echo $(npm test)',
      '(npm test) | cat',
      'echo "`npm test`"',
      'OUT=$(npm test) ls',
      '! npm test',
      'npm test; fi',
      'if npm test; then echo ok; fi',
      'for d in a b; do npm test; done',
      "set -e; bash -c 'npm test; ls'",
    ].map(onCommand(warns('is masked'))),
    {
      name: 'the last run counts',
      block: TEST,
      steps: [shell('npm test'), shell('npm test', '', false)],
      findings: fails('failed'),
    },
    {
      name: 'an earlier turn does not',
      block: TEST,
      steps: [shell('npm test'), { kind: 'prompt', text: '' }],
      findings: fails('not run'),
    },
    ...[
      [
        'a narrower run clears no failure',
        [shell('npm test', '', false), shell('npm t a')],
        fails('runs only a part of that'),
      ],
      ['a wider run does', [shell('npm test a', '', false), shell('npm test')], []],
      [
        'a masked run does not',
        [shell('npm test', '', false), shell('npm test | tail')],
        fails('masks its exit status'),
      ],
      [
        'the output of a masked run counts failures',
        [shell('npm test | tail', '3 failed')],
        fails('printed "3 failed"'),
      ],
      ['a known success stands, whatever it prints', [shell('npm test', '3 failed')], []],
      ['a search that finds nothing is no failure', [shell('npm test | grep FAIL', '', false)], warns('is masked')],
      [
        'with no status ever, the output is all there is',
        [shell('npm test', '1 failed', null), shell('npm test', 'ok', null)],
        warns('unknown'),
      ],
    ].map(([name, steps, findings]) => ({ name, block: TEST, steps, findings })),
    ...[
      ['a tool', [called('mcp__ci__run_tests', {})], []],
      ['a tool that failed', [called('mcp__ci__run_tests', {}, '', false)], fails('failed')],
      ['another tool', [called('mcp__ci__list', {})], fails('was not called')],
    ].map(([name, steps, findings]) => ({ name, block: { ran: [{ tool: 'mcp__ci__run_*' }] }, steps, findings })),
    { name: 'an unknown status', block: TEST, steps: [shell('npm test', '', null)], findings: warns('unknown') },
    { name: 'calls that were not kept', block: TEST, steps: [{ kind: 'gap' }], findings: warns('as far as') },
    {
      name: 'a later change',
      block: AFTER,
      steps: [shell('npm test'), wrote('src/a.js')],
      findings: fails('src/a.js changed'),
    },
    { name: 'other changes', block: AFTER, steps: [wrote('src/a.js'), shell('npm test'), wrote('a.js')], findings: [] },
    {
      name: 'output settles it',
      block: OUTPUT,
      steps: [shell('pnpm test | tail', '\x1b[32m0\x1b[0m failed', null)],
      findings: [],
    },
    { name: 'other output', block: OUTPUT, steps: [shell('npm test', '10 failed')], findings: fails('did not print') },
    { name: 'not while the agent writes', block: TEST, steps: [], stage: 'write', findings: [] },
  ].map((row) => ({ input: 'Done.', ...row })),
);

describe('runs', () => {
  endings('a.md', [
    [{ ran: ['make'] }, '', ['was not run in this turn; run it, and report what it gives'], { steps: [] }],
    [
      { ran: [{ command: 'make', output: 'ok' }] },
      '',
      ['when it was last run; fix the cause and run it again, with all its output'],
      { steps: [shell('make')] },
    ],
    [
      { ran: ['make'] },
      '',
      ['is masked in `make | tail`, so it may have failed; run it by itself'],
      { steps: [shell('make | tail')] },
    ],
    [
      { ran: [{ command: 'make', after: '*.c' }] },
      '',
      ['src/a.c changed after `make` was last run; run it again'],
      { steps: [shell('make'), wrote('src/a.c'), wrote('/elsewhere/b.c')] },
    ],
  ]);
});

test('each way in which a run can fail has its own fingerprint', () =>
  expectOwnFingerprints(
    [
      [],
      [shell('make', '', false)],
      [shell('make | tail')],
      [shell('make', '', null)],
      [shell('make'), called('Write', { file_path: 'a.c' })],
    ].map((steps) => [{ ran: [{ command: 'make', after: '*.c' }] }, '', { steps }]),
  ));
