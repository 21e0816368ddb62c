import { CLIENTS } from '../clients/index.js';
import { askGit } from '../sources/git.js';
import { clientIntegration } from './client.js';
import { COPIED_LAUNCHER, COPY_FOLDER, linkedLauncher, removeCopy, renewCopy } from './copy.js';
import type { Step } from './edit.js';
import { gitHook } from './git-hook.js';
import { github } from './github.js';
import type { Integration } from './integration.js';

export const INTEGRATIONS: readonly Integration[] = [...CLIENTS.map(clientIntegration), gitHook, github];

export const INSTALL_TARGETS = INTEGRATIONS.map(({ name }) => name);

export interface InstallOptions {
  readonly root: string;
  /** The folder of the build that is running. */
  readonly build: string;
  readonly isLinked: boolean;
  readonly removes: boolean;
}

export interface InstallPlan {
  readonly steps: readonly Step[];
  readonly advice: readonly string[];
}

export function usesCopy(integration: Integration, root: string): boolean {
  return integration.installed(root)?.includes(COPIED_LAUNCHER) === true;
}

export function isCopyIgnored(root: string): boolean {
  return askGit(root, ['check-ignore', COPIED_LAUNCHER]) !== undefined;
}

/** Works out every change, so that a refusal comes before anything is written. */
export function planInstall(name: string, { root, build, isLinked, removes }: InstallOptions): InstallPlan {
  const integration = INTEGRATIONS.find((each) => each.name === name) as Integration;
  const unusedCopy = (): Step[] =>
    INTEGRATIONS.some((other) => other !== integration && usesCopy(other, root)) ? [] : removeCopy(root, build);
  if (removes) {
    const steps = integration.remove(root);
    return { steps: steps.length > 0 ? [...steps, ...unusedCopy()] : [], advice: [] };
  }
  const launcher = isLinked ? linkedLauncher(root, build) : COPIED_LAUNCHER;
  const wiring = integration.install(root, launcher);
  const steps =
    launcher === COPIED_LAUNCHER
      ? [...renewCopy(root, build), ...wiring]
      : [...wiring, ...(usesCopy(integration, root) ? unusedCopy() : [])];
  return {
    steps,
    advice: [sharingAdvice(root, launcher), ...integration.nextSteps, 'Run contract doctor to see that it works.'],
  };
}

function sharingAdvice(root: string, launcher: string): string {
  if (launcher.includes('node_modules/contract-check/'))
    return 'Commit the changes. In each clone, the hook works once the package is installed.';
  if (launcher !== COPIED_LAUNCHER)
    return `The hook points at ${launcher}, which other machines may lack. Without --linked it works in every clone.`;
  const unignore = isCopyIgnored(root) ? `Git ignores ${COPY_FOLDER}/; stop that. ` : '';
  return `${unignore}Commit ${COPY_FOLDER}/ with the other changes, so that a fresh clone needs only Node.`;
}
