import { join } from 'node:path';
import { version } from '../../../package.json';
import { CLIENTS } from '../../agent/clients/index.js';
import { Project } from '../../engine/project.js';
import { askGit } from '../../files/git/run.js';
import { ownCommand } from '../../files/own-command.js';
import { readTextFile } from '../../files/save.js';
import { escapeControls, listed, plural } from '../../model/wording.js';
import { orUndefined, SetupError } from '../../util/errors.js';
import { clientIntegration } from './client.js';
import {
  COPIED_LAUNCHER,
  COPY_FOLDER,
  linkedLauncher,
  newerVersion,
  removeCopySteps,
  updateCopySteps,
} from './copy.js';
import type { InstallStep } from './edit.js';
import { gitHook } from './git-hook.js';
import { github } from './github.js';
import type { Integration } from './integration.js';
import { openCodePlugin } from './opencode.js';

export const INTEGRATIONS: readonly Integration[] = [
  ...CLIENTS.map((client) => (client.settings ? clientIntegration(client) : openCodePlugin)),
  gitHook,
  github,
];

export const INSTALL_TARGETS = INTEGRATIONS.map(({ name }) => name);

interface InstallOptions {
  readonly root: string;
  /** The folder of the running build. */
  readonly build: string;
  readonly isLinked: boolean;
  readonly isRemoval: boolean;
  /** Replace the copy even if it is newer. */
  readonly isForced: boolean;
}

interface InstallPlan {
  readonly steps: readonly InstallStep[];
  readonly advice: readonly string[];
}

export function usesCopy(integration: Integration, root: string): boolean {
  return (integration.settingsText?.(root) ?? integration.installedText(root))?.includes(COPIED_LAUNCHER) === true;
}

/** The user may have moved Claude Code's hooks to the local settings, which `install` does not edit. */
function isCopyUsedLocally(root: string): boolean {
  return orUndefined(() => readTextFile(join(root, '.claude/settings.local.json')))?.includes(COPIED_LAUNCHER) === true;
}

export function isCopyIgnored(root: string): boolean {
  return askGit(root, ['check-ignore', COPIED_LAUNCHER]) !== undefined;
}

/** Plans every change, so that a refusal comes before anything is written. With no names, upgrades what is installed. */
export function planInstall(
  names: readonly string[],
  { root, build, isLinked, isRemoval, isForced }: InstallOptions,
): InstallPlan {
  const chosen = INTEGRATIONS.filter((each) =>
    names.length > 0 ? names.includes(each.name) : each.installedText(root) !== undefined,
  );
  if (names.length === 0 && (isRemoval || chosen.length === 0))
    throw new SetupError(
      `${isRemoval ? 'say what to remove' : 'nothing is installed yet, so name a target'}: ${listed(INSTALL_TARGETS, 'or')}`,
    );
  const unusedCopyRemoval = (): InstallStep[] =>
    INTEGRATIONS.some((other) => !chosen.includes(other) && usesCopy(other, root)) || isCopyUsedLocally(root)
      ? []
      : removeCopySteps(root, build);
  if (isRemoval) {
    const steps = chosen.flatMap((each) => each.remove(root));
    return { steps: steps.length > 0 ? [...steps, ...unusedCopyRemoval()] : [], advice: [] };
  }
  // An upgrade keeps a target linked.
  const launcherOf = (each: Integration): string =>
    isLinked || (names.length === 0 && !usesCopy(each, root)) ? linkedLauncher(root, build) : COPIED_LAUNCHER;
  const launchers = chosen.map(launcherOf);
  const needsCopy = launchers.includes(COPIED_LAUNCHER);
  const newer = needsCopy && !isForced ? newerVersion(root) : undefined;
  if (newer)
    throw new SetupError(
      `${COPY_FOLDER}/ holds version ${escapeControls(newer)}, and this is ${version}; upgrade contract-check, or pass --force to go back`,
    );
  const hookSteps = chosen.flatMap((each) => each.install(root, launcherOf(each)));
  const steps = needsCopy
    ? [...updateCopySteps(root, build), ...hookSteps]
    : [...hookSteps, ...(chosen.some((each) => usesCopy(each, root)) ? unusedCopyRemoval() : [])];
  const advice = new Set([
    ...(orUndefined(() => baselineAdvice(root)) ?? []),
    ...launchers.map((launcher) => sharingAdvice(root, launcher)),
    ...hookSteps.flatMap((step) => step.advice ?? []),
    ...chosen.flatMap((each) => [...each.nextSteps, ...(each.blindSpots?.(root) ?? [])]),
    `Run ${ownCommand('doctor')} to see that it works.`,
  ]);
  return { steps, advice: [...advice] };
}

function baselineAdvice(root: string): string[] {
  const project = new Project({ cwd: root });
  const { errors } = project.check(project.plan(), { usesBaseline: true }).report.summary;
  if (errors === 0) return [];
  return [
    `The project has ${plural(errors, 'error')} already. Run ${ownCommand('baseline')}, so that only new ones block an agent or a commit.`,
  ];
}

function sharingAdvice(root: string, launcher: string): string {
  if (launcher.includes('node_modules/contract-check/'))
    return 'Commit the changes. In each clone, the hook works once the package is installed.';
  if (launcher !== COPIED_LAUNCHER)
    return `The hook points at ${launcher}, which other machines may lack. Without --linked it works in every clone.`;
  const unignore = isCopyIgnored(root) ? `Git ignores ${COPY_FOLDER}/; stop that. ` : '';
  return `${unignore}Commit ${COPY_FOLDER}/ with the other changes, so that a fresh clone needs only Node.`;
}
