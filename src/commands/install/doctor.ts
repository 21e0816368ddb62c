import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { CLIENTS } from '../../agent/clients/index.js';
import { CallLog } from '../../agent/hook/call-log.js';
import { DiskStore } from '../../cache/disk-store.js';
import { cacheFolder } from '../../cache/folder.js';
import { Project } from '../../engine/project.js';
import { ownCommand } from '../../files/own-command.js';
import { chunkOf, READERS } from '../../formats/extract/extracted.js';
import { plural } from '../../model/wording.js';
import { skipLines } from '../../report/skips.js';
import { ContractError } from '../../settings/error.js';
import { groupBy } from '../../util/collections.js';
import { orUndefined, SetupError } from '../../util/errors.js';
import { fromHead } from '../earlier.js';
import { COPIED_LAUNCHER, COPY_FOLDER, newerVersion, updateCopySteps } from './copy.js';
import { INTEGRATIONS, isCopyIgnored, usesCopy } from './install.js';
import type { Diagnosis, Integration } from './integration.js';
import { unneededReaders } from './needs.js';

const MAX_FAILURES_SHOWN = 5;

const problem = (text: string): Diagnosis => ({ status: 'problem', text });

/** Checks for anything that would silently disable a hook. `build` is the folder of the running build. */
export function examine(start: string, build: string, progress: (done: number, total: number) => void): Diagnosis[] {
  const diagnoses = catchAsDiagnoses(() => examineContract(start));
  const root = installedAbove(start) ?? start;
  const installed: Integration[] = [];
  INTEGRATIONS.forEach((integration, index) => {
    progress(index, INTEGRATIONS.length);
    diagnoses.push(
      ...catchAsDiagnoses(() => {
        if (integration.installedText(root) === undefined) return [];
        installed.push(integration);
        return integration.examine(root);
      }),
    );
  });
  if (installed.length === 0) diagnoses.push(examineManualSetup(root));
  const copyUser = installed.find((integration) => usesCopy(integration, root));
  return [...diagnoses, ...(copyUser ? [examineCopy(root, build, copyUser.name)] : []), ...examineLog(root)];
}

/** The nearest folder with an installation, which at the top of a repository serves every contract below. */
function installedAbove(folder: string): string | undefined {
  if (INTEGRATIONS.some((integration) => orUndefined(() => integration.installedText(folder)))) return folder;
  return existsSync(join(folder, '.git')) || dirname(folder) === folder ? undefined : installedAbove(dirname(folder));
}

/** Turns a ContractError or SetupError into diagnoses. */
function catchAsDiagnoses(run: () => Diagnosis[]): Diagnosis[] {
  try {
    return run();
  } catch (error) {
    if (error instanceof ContractError)
      return error.mistakes.map(({ file, line, message }) => problem(`${file}:${line}: ${message}`));
    if (error instanceof SetupError) return [problem(error.message)];
    throw error;
  }
}

/** A hook that was set up by hand or through the plugin can be detected only from the log of its calls. */
function examineManualSetup(root: string): Diagnosis {
  const callLog = new CallLog(DiskStore.open(), root);
  const time = Math.max(...['classic', ...CLIENTS.map(({ name }) => name)].map((name) => callLog.lastCall(name) ?? 0));
  if (time === 0)
    return problem(
      `nothing is installed here; run ${ownCommand('install')} ${INTEGRATIONS.map(({ name }) => name).join('|')}`,
    );
  return {
    status: 'note',
    text: `install has set up nothing here, but something called the hook at ${new Date(time).toISOString()}`,
  };
}

function examineContract(root: string): Diagnosis[] {
  const project = new Project({ cwd: root, inputs: { before: fromHead() } });
  const plan = project.plan();
  const { unmatched, misspelt, skips } = project.check(plan, { usesBaseline: true, findsMisspelt: true });
  const loads = plan.jobs.length > 1 ? `all ${plan.jobs.length} contracts load` : 'the contract loads';
  const notes = [...misspelt, ...skipLines(skips.filter(({ kind }) => kind !== 'calls'))];
  return [
    ...(unmatched.length === 0 ? [{ status: 'ok', text: `${loads}, and every entry matches something` } as const] : []),
    ...unmatched.map((glob) =>
      problem(`the entry ${glob} matches nothing; unless its files are still to be written, correct it`),
    ),
    ...notes.map((text): Diagnosis => ({ status: 'note', text })),
  ];
}

function examineCopy(root: string, build: string, target: string): Diagnosis {
  if (!existsSync(join(root, COPIED_LAUNCHER)))
    return problem(`${COPY_FOLDER}/ is missing; run ${ownCommand('install')} ${target}`);
  if (build === join(root, COPY_FOLDER))
    return { status: 'note', text: `this is the copy in ${COPY_FOLDER}/, so it cannot tell whether that is stale` };
  const newer = newerVersion(root);
  if (newer) return { status: 'note', text: `${COPY_FOLDER}/ holds version ${newer}, which is newer than this one` };
  const unneeded = unneededReaders(root);
  const missing = READERS.find(
    (name) => !unneeded.includes(name) && !existsSync(join(root, COPY_FOLDER, chunkOf(name))),
  );
  if (missing)
    return problem(`${COPY_FOLDER}/ has no reader for .${missing} files; run ${ownCommand('install')} ${target}`);
  if (updateCopySteps(root, build).length > 0)
    return problem(`${COPY_FOLDER}/ is stale: it differs from this version; run ${ownCommand('install')} ${target}`);
  if (isCopyIgnored(root)) return problem(`git ignores ${COPY_FOLDER}/, so other clones will lack the checker`);
  return { status: 'ok', text: `${COPY_FOLDER}/ is up to date` };
}

function examineLog(root: string): Diagnosis[] {
  const store = DiskStore.open();
  if (!store.isUsable)
    return [
      problem(
        `hooks cannot keep state in ${cacheFolder()}; set CONTRACT_CACHE_DIR to a folder that only you can write`,
      ),
    ];
  const byMessage = groupBy(new CallLog(store, root).takeFailures(), ({ message }) => message);
  return [...byMessage].slice(-MAX_FAILURES_SHOWN).map(([message, all]) => {
    const last = new Date(all.at(-1)?.time ?? 0).toISOString();
    return problem(
      `since the last doctor, the hook failed open ${plural(all.length, 'time')}, last at ${last}, because ${message}`,
    );
  });
}
