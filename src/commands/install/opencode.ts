import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import { opencode } from '../../agent/clients/opencode/index.js';
import { ownCommand } from '../../files/own-command.js';
import { readTextFile } from '../../files/save.js';
import { orUndefined, SetupError } from '../../util/errors.js';
import { CHECKER_MISSING, quotable } from './commands.js';
import { removeWithFoldersStep, writeSteps } from './edit.js';
import { diagnose, notesOnClient } from './examine-client.js';
import type { Integration } from './integration.js';
import { blindSpotsOf } from './needs.js';

const { name, nextSteps, settingsFile, events } = opencode;

/** A stub that loads the real plugin, which is upgraded with the checker. `launcher` is from the root. */
export function pluginText(launcher: string): string {
  return `// Written by \`contract install opencode\`. It holds the agent's work to the project's contract.
import { createRequire } from 'node:module';
import { dirname, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

export const Contract = async (context) => {
  const root = resolve(dirname(fileURLToPath(import.meta.url)), '../..');
  const launcher = resolve(root, '${quotable(launcher)}');
  try {
    return createRequire(launcher)('./opencode.cjs').pluginFor(context, root, launcher);
  } catch {
    const message = '${CHECKER_MISSING}';
    const warn = () => context.client.tui?.showToast({ body: { message, variant: 'warning' } }).catch(() => {});
    return { 'chat.message': async () => void warn() };
  }
};
`;
}

/** Undefined unless the text is what `install` wrote, ignoring line ends. */
function launcherIn(text: string): string | undefined {
  const launcher = /resolve\(root, '([^'"`$\\!\n]*)'\)/.exec(text)?.[1];
  return launcher && pluginText(launcher) === text.replace(/^\ufeff|\r/g, '') ? launcher : undefined;
}

function readOwnPlugin(root: string): string | undefined {
  const text = readTextFile(join(root, settingsFile));
  if (text !== undefined && launcherIn(text) === undefined)
    throw new SetupError(`${settingsFile} was not written by install, or was changed by hand; move it away first`);
  return text;
}

export const openCodePlugin: Integration = {
  name,
  nextSteps,
  installedText(root) {
    const text = readTextFile(join(root, settingsFile));
    return text?.includes('contract.cjs') ? text : undefined;
  },
  install(root, launcher) {
    const before = readOwnPlugin(root);
    return before && launcherIn(before) === launcher
      ? []
      : writeSteps(join(root, settingsFile), before, pluginText(launcher));
  },
  remove: (root) =>
    openCodePlugin.installedText(root) && readOwnPlugin(root) ? [removeWithFoldersStep(root, settingsFile)] : [],
  blindSpots: (root) => blindSpotsOf(opencode, root),
  examine(root) {
    const launcher = launcherIn(readOwnPlugin(root) as string) as string;
    const args = [launcher, 'hook', '--agent', name];
    const plugin = orUndefined(
      () => createRequire(resolve(root, launcher))('./opencode.cjs') as { pluginFor?: unknown },
      Error,
    );
    const faults = plugin?.pluginFor
      ? []
      : [`the plugin beside ${launcher} does not load; run ${ownCommand('install')} ${name}`];
    const calls = Object.keys(events).map((event) => ({ event, command: 'node', args }));
    return [...diagnose(opencode, root, calls, faults), ...notesOnClient(opencode, root)];
  },
};
