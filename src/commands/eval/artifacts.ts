// What `--out` keeps of each trial.

import { rmdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { disk } from '../../files/disk.js';
import { pathFrom, pathWithin } from '../../files/paths.js';
import { saveFile } from '../../files/save.js';
import { orUndefined } from '../../util/errors.js';
import type { PreparedCase, Run } from './judge/run.js';
import { DEFAULT_FOLDER } from './suite/find.js';
import { type Suite, safeName, stemOf } from './suite/suite.js';
import { diffOfChanges } from './workspace/diff.js';

const FILES = {
  stdout: 'stdout.txt',
  stderr: 'stderr.txt',
  trace: 'trace.jsonl',
  diff: 'changes.diff',
  result: 'result.json',
};

export function suiteFolder(out: string, { root, file }: Suite): string {
  const stem = stemOf(file);
  return join(out, safeName(pathWithin(join(root, DEFAULT_FOLDER), stem) ?? pathFrom(root, stem)));
}

/** Removes only the files of an earlier run, which may have had more trials. */
export function clearTrials(folder: string): void {
  for (const { name, kind } of orUndefined(() => disk.list(folder)) ?? []) {
    if (kind !== 'folder' || !/^\d+$/.test(name)) continue;
    for (const file of Object.values(FILES)) rmSync(join(folder, name, file), { force: true });
    orUndefined(() => rmdirSync(join(folder, name)));
  }
}

export function saveEvidence(
  folder: string,
  { template, secrets }: PreparedCase,
  run: Run,
  output: Readonly<Record<'stdout' | 'stderr' | 'trace', string>>,
): void {
  const texts = { ...output, diff: diffOfChanges(template, run.workspace, run.changes) };
  for (const key of ['stdout', 'stderr', 'trace', 'diff'] as const)
    saveFile(join(folder, FILES[key]), secrets.mask(texts[key]));
}

export function saveResult(folder: string, result: object): void {
  saveFile(join(folder, FILES.result), `${JSON.stringify(result, null, 2)}\n`);
}
