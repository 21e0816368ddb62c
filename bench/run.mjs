// `npm run bench [hook|bulk|prose|rows|scale]` prints the tables of docs/reference/speed.md.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { ledger, memos, orders, vendors, write } from './data.mjs';
import { studies, workbook } from './documents.mjs';
import { compare, median, run } from './measure.mjs';

const here = fileURLToPath(new URL('.', import.meta.url));
const CLI = join(here, '../dist/contract.cjs');
const EMPTY_NODE = { args: ['-e', ''] };
const READ_ALL = {
  args: [
    '-e',
    `for (const name of fs.readdirSync('.', { recursive: true })) if (/\\.(json|md)$/.test(name)) {
    const text = fs.readFileSync(name, 'utf8'); if (name.endsWith('.json')) JSON.parse(text); }`,
  ],
};

const check = (errors, env) => ({ args: [CLI, 'check'], prints: new RegExp(`^${errors} errors? in`, 'm'), env });

function hook(root, event, prints) {
  return {
    args: [CLI, 'hook', '--agent', 'claude'],
    input: JSON.stringify({ session_id: 'bench', cwd: root, hook_event_name: 'PostToolUse', ...event }),
    prints,
  };
}

const wrote = (root, file, prints) =>
  hook(root, { tool_name: 'Write', tool_input: { file_path: join(root, file) } }, prints);

function inProject(generate, count, use) {
  const base = realpathSync(mkdtempSync(join(tmpdir(), 'contract-bench-')));
  const root = join(base, 'project');
  try {
    mkdirSync(root);
    generate(root, count);
    use(root);
  } finally {
    rmSync(base, { recursive: true });
  }
}

function row(name, { milliseconds, ratio }) {
  console.log(`| ${name} | ${milliseconds.toFixed(0)} ms | ${ratio.toFixed(2)} |`);
}

function hooks() {
  console.log('\n| The hook, after | Time | Times an empty Node |\n|---|---|---|');
  const measure = (root, name, command) => row(name, compare(root, command, EMPTY_NODE, 31));
  inProject(vendors, 1, (root) => {
    measure(root, 'a file outside the contract', wrote(root, 'src/app.js'));
    measure(root, 'scores with a fault', wrote(root, 'vendors/v0/scores.json', /another/));
    measure(root, 'a memo with a fault', wrote(root, 'vendors/v0/memo.md', /Risks/));
  });
  inProject(orders, 1, (root) =>
    measure(root, 'a file that breaks a JSON Schema', wrote(root, 'orders/0.json', /lost/)),
  );
  inProject(studies, 20, (root) =>
    measure(root, 'a memo grounded in twenty unchanged PDFs', wrote(root, 'memo.md', /777,777/)),
  );
  inProject(vendors, 500, (root) => {
    run(root, hook(root, { hook_event_name: 'UserPromptSubmit' }));
    measure(root, 'a shell command, among 1,000 files under the contract', hook(root, { tool_name: 'Bash' }));
  });
}

const AJV_CLI = {
  args: [
    join(here, 'node_modules/ajv-cli/dist/index.js'),
    'validate',
    '--all-errors',
    '-s',
    'order.schema.json',
    '-d',
    'orders/*.json',
  ],
  prints: /orders\/0\.json invalid/,
};

/** The package's own command is a Node script that starts this. */
function native(...flags) {
  const name = `jsonschema-${process.platform}-${process.arch === 'x64' ? 'x86_64' : process.arch}`;
  return {
    program: join(here, 'node_modules/@sourcemeta/jsonschema/build/github-releases', name),
    args: ['validate', 'order.schema.json', 'orders', '--continue', ...flags],
    prints: /fail: .*0\.json/,
  };
}

function install() {
  execFileSync('npm', ['ci', '--silent', '--ignore-scripts'], { cwd: here, stdio: 'inherit' });
}

function bulk() {
  install();
  console.log('\n| One file under a JSON Schema | Time | Times an empty Node |\n|---|---|---|');
  inProject(orders, 1, (root) => {
    for (const [name, command] of Object.entries({
      '`contract check`': check(1),
      'ajv-cli': AJV_CLI,
      "Sourcemeta's native validator": native(),
    }))
      row(name, compare(root, command, EMPTY_NODE, 15));
  });
  console.log('\n| A whole archive | Time | Times reading and parsing it |\n|---|---|---|');
  const measure = (root, name, command) => row(name, compare(root, command, READ_ALL, 5));
  inProject(orders, 10_000, (root) => {
    measure(root, '10,000 files under a JSON Schema', check(1));
    measure(root, 'the same, on one thread', check(1, { CONTRACT_THREADS: '1' }));
    measure(root, 'the same, with ajv-cli', AJV_CLI);
    measure(root, "the same, with Sourcemeta's native validator", native());
    measure(root, 'the same, with the native validator in its fast mode', native('--fast'));
  });
  inProject(vendors, 5000, (root) => measure(root, '5,000 folders of the example: scores and a memo', check(2)));
}

function prose() {
  install();
  const name = `cli-${process.platform}-${process.arch}`;
  const rumdl = {
    program: join(here, 'node_modules/@rumdl', name, 'rumdl'),
    args: ['check', '--no-cache', 'memos'],
    prints: /0\.md.*MD043/,
  };
  console.log('\n| Required sections | Time | Times reading the files |\n|---|---|---|');
  for (const [count, files] of [
    [1, 'One memo'],
    [5000, '5,000 memos'],
  ])
    inProject(memos, count, (root) => {
      row(files, compare(root, check(1), READ_ALL, 5));
      row('the same, with rumdl', compare(root, rumdl, READ_ALL, 5));
    });
}

function rows() {
  install();
  console.log('\n| A million rows | Time | Times reading and parsing them |\n|---|---|---|');
  const script = (mode, file, prints) => ({ args: [join(here, 'rows.mjs'), mode, file], prints });
  inProject(ledger('a.jsonl', 20), 1e6, (root) => {
    const floor = script('parse', 'a.jsonl');
    row('JSON Lines, 100 MB', compare(root, check(1), floor, 5));
    row('the same, with a plain script on Ajv', compare(root, script('ajv', 'a.jsonl', /^order 500 /), floor, 5));
  });
  inProject(ledger('a.csv', 20), 1e6, (root) =>
    row('CSV, 46 MB', compare(root, check(1), script('split', 'a.csv'), 5)),
  );
}

function scale() {
  console.log('\n| Input | Time | Peak memory |\n|---|---|---|');
  const inputs = [
    ['10,000 files under a JSON Schema', orders, 10_000],
    ['100,000 such files', orders, 100_000],
    ['1 GB of JSON Lines, in a million rows', ledger('a.jsonl', 1000), 1e6],
    ['1 GB of CSV, in a million rows', ledger('a.csv', 1000), 1e6],
    // With a cache, only the first run would read the workbook.
    ['A workbook of 100,000 rows, with no cache', workbook, 100_000, { CONTRACT_CACHE_DIR: '/dev/null' }],
  ];
  for (const [name, generate, count, env] of inputs) {
    inProject(generate, count, (root) => {
      write(
        root,
        '../peak.cjs',
        "process.on('exit', () => require('node:fs').writeSync(2, process.resourceUsage().maxRSS + ' '));",
      );
      const runs = Array.from({ length: 4 }, () =>
        run(root, { ...check(1, env), args: ['--require', '../peak.cjs', CLI, 'check'] }),
      ).slice(1);
      const megabytes = Math.max(...runs.flatMap(({ stderr }) => stderr.split(' ').map(Number))) / 1024;
      console.log(
        `| ${name} | ${median(runs.map(({ milliseconds }) => milliseconds)).toFixed(0)} ms | ${megabytes.toFixed(0)} MB |`,
      );
    });
  }
}

const parts = { hook: hooks, bulk, prose, rows, scale };
const asked = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(parts);
if (!asked.every((name) => Object.hasOwn(parts, name)))
  throw new Error(`the parts are ${Object.keys(parts).join(', ')}`);
console.log(`Node ${process.version}, ${process.platform} ${process.arch}, ${availableParallelism()} cores`);
for (const name of asked) parts[name]();
