import { join } from 'node:path';
import { version } from '../../../package.json';
import { CLIENTS } from '../../agent/clients/index.js';
import { Project } from '../../engine/project.js';
import { askGit } from '../../files/git/run.js';
import { ownCommand } from '../../files/own-command.js';
import { readTextFile } from '../../files/save.js';
import { escapeControls, plural } from '../../model/wording.js';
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

/** Plans every change, so that a refusal comes before anything is written. */
export function planInstall(name: string, { root, build, isLinked, isRemoval, isForced }: InstallOptions): InstallPlan {
  const integration = INTEGRATIONS.find((each) => each.name === name) as Integration;
  const unusedCopyRemoval = (): InstallStep[] =>
    INTEGRATIONS.some((other) => other !== integration && usesCopy(other, root)) || isCopyUsedLocally(root)
      ? []
      : removeCopySteps(root, build);
  if (isRemoval) {
    const steps = integration.remove(root);
    return { steps: steps.length > 0 ? [...steps, ...unusedCopyRemoval()] : [], advice: [] };
  }
  const launcher = isLinked ? linkedLauncher(root, build) : COPIED_LAUNCHER;
  const newer = isLinked || isForced ? undefined : newerVersion(root);
  if (newer)
    throw new SetupError(
      `${COPY_FOLDER}/ holds version ${escapeControls(newer)}, and this is ${version}; upgrade contract-check, or pass --force to go back`,
    );
  const hookSteps = integration.install(root, launcher);
  const steps =
    launcher === COPIED_LAUNCHER
      ? [...updateCopySteps(root, build), ...hookSteps]
      : [...hookSteps, ...(usesCopy(integration, root) ? unusedCopyRemoval() : [])];
  return {
    steps,
    advice: [
      ...(orUndefined(() => baselineAdvice(root)) ?? []),
      sharingAdvice(root, launcher),
      ...hookSteps.flatMap(({ advice }) => advice ?? []),
      ...integration.nextSteps,
      ...(integration.blindSpots?.(root) ?? []),
      `Run ${ownCommand('doctor')} to see that it works.`,
    ],
  };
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
