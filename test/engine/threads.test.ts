import { createRequire } from 'node:module';
import { expect, onTestFinished, test } from 'vitest';
import { check } from '../../src/engine/check.js';
import { runHelperThread, threadedRunner } from '../../src/engine/run/threads.js';
import { disk } from '../../src/files/disk.js';
import { overlay } from '../../src/files/overlay.js';
import { EMPTY_TRANSCRIPT } from '../../src/model/transcript.js';
import { planOn, RUN } from '../support/memory.js';
import { Project } from '../support/project.js';

const threads = createRequire(import.meta.url)('node:worker_threads');

/** Until the test ends. Under Stryker there is no `vi`. */
function setVariable(name, value) {
  const before = process.env[name];
  process.env[name] = value;
  onTestFinished(() => {
    if (before === undefined) delete process.env[name];
    else process.env[name] = before;
  });
}

/** Runs each helper in this thread, the moment that it is started, so that it is known who does the work. */
function standInForWorkers(work) {
  const { Worker, workerData } = threads;
  const log = [];
  setVariable('CONTRACT_CACHE_DIR', new Project().path('cache'));
  onTestFinished(() => void Object.assign(threads, { Worker, workerData }));
  threads.Worker = class {
    constructor(script, options) {
      log.push(`start ${script} ${options.argv} ${options.transferList.length}`);
      threads.workerData = options.workerData;
      work(options.workerData);
    }
    on(event) {
      log.push(event);
      return { unref() {} };
    }
    terminate() {
      log.push('end');
    }
  };
  return log;
}

const CONTRACT = {
  contract: 1,
  files: { '*.json': { computed: { n: '1' } }, '5*.json': { required: ['five'] } },
  folders: { '.': { assert: "files('**/*.json').length == 101" } },
};
const outputs = (folder) =>
  Object.fromEntries(Array.from({ length: 101 }, (_, n) => [`${folder}${n}.json`, { n: n % 50 === 0 ? 2 : 1 }]));
const projectWith = (files) => new Project({ 'contract.json': CONTRACT, ...files });

/** `here` counts the files that the main thread read. */
function run(project, { helpers, paths = [], source = disk, job, ...options }) {
  const plan = planOn({ source, cwd: project.root, paths });
  setVariable('CONTRACT_THREADS', String(helpers + 1));
  const { tree } = plan.jobs[0].contractRoot;
  let here = 0;
  const { absolute } = tree;
  const runner = (each, ...rest) => {
    tree.absolute = (path) => {
      here++;
      return absolute.call(tree, path);
    };
    const result = threadedRunner('script', 'help')({ ...each, ...job }, ...rest);
    delete tree.absolute;
    return result;
  };
  const { report, sourceLines } = check(plan, {
    ...RUN,
    cwd: project.root,
    keepsSource: true,
    findsFixes: true,
    runner,
    ...options,
  });
  return { found: [report, [...sourceLines.values()]], here };
}

test.each([
  {
    name: 'a root with another below it',
    files: { ...outputs(''), 'p/contract.json': { 'x.md': { forbid: ['x'] } }, 'p/a.json': {} },
  },
  { name: 'a fixture', files: { ...outputs('fixtures/x/'), 'fixtures/x/expected.json': {} }, paths: ['fixtures/x'] },
])('a helper finds what the main thread would, in $name', ({ files, paths }) => {
  const log = standInForWorkers(runHelperThread);
  const project = projectWith(files);
  const [alone, shared] = [0, 1].map((helpers) => run(project, { helpers, paths }));
  expect(shared).toEqual({ found: alone.found, here: 0 });
  expect([alone.found[0].summary.errors, alone.here > 100]).toEqual([14, true]);
  expect(log.slice(0, 3)).toEqual(['start script help 1', 'error', 'end']);
});

test('a helper answers once for each batch', () => {
  const sizes = [];
  standInForWorkers((data) => {
    threads.workerData = {
      ...data,
      port: { postMessage: ([number, batch]) => sizes.push([number, batch.rawFindings.length]) },
    };
    runHelperThread();
  });
  const files = Object.fromEntries(Array.from({ length: 150 }, (_, n) => [`${n}.json`, {}]));
  run(new Project({ 'contract.json': { '*.json': { required: ['n'] } }, ...files }), { helpers: 1 });
  expect(sizes).toEqual([0, 1, 2].map((number) => [number, 50]));
});

test.each([
  { name: 'takes a batch and never answers', work: ({ next }) => Atomics.add(next, 0, 1) },
  { name: 'cannot start', work: () => JSON.parse('{') },
])('a helper that $name costs only time', ({ work }) => {
  standInForWorkers(work);
  const project = projectWith(outputs(''));
  const steps = [];
  expect(run(project, { helpers: 2, progress: (done) => steps.push(done) }).found).toEqual(
    run(project, { helpers: 0 }).found,
  );
  expect(steps).toEqual([50, 100, 102]);
});

test.each([
  { name: 'files in memory', source: overlay(disk, new Map()) },
  { name: 'a filter on findings', job: { isRelevant: () => true } },
  { name: 'a transcript', inputs: { ...RUN.inputs, transcript: EMPTY_TRANSCRIPT } },
])('no helper is started for $name, which it could not see', (options) => {
  const log = standInForWorkers(runHelperThread);
  expect([run(projectWith({ 'a.json': {} }), { helpers: 1, ...options }).found[0].summary.errors, log]).toEqual([
    2,
    [],
  ]);
});
