import { join } from 'node:path';
import type { Client, EventKind, SettingsForm } from '../../agent/clients/client.js';
import { readTextFile } from '../../files/save.js';
import { appendTo, nodeAt, treeOf } from '../../formats/json/edit.js';
import { runsHook } from './commands.js';
import { type InstallStep, removeWithFoldersStep, writeSteps } from './edit.js';
import { examineSettings, notesOnClient } from './examine-client.js';
import type { Integration } from './integration.js';
import { withWideMatchers } from './matchers.js';
import { blindSpotsOf, needlessEvents, needsEveryCall } from './needs.js';
import { assertEditable, installedHooks, withHooks, withoutHooks } from './settings.js';

/** For a client that lists its hooks in a JSON file. */
export function clientIntegration(client: Client): Integration {
  const { name, nextSteps, stepAfterChange, settingsFile } = client;
  const { header } = client.settings as SettingsForm;
  const newFile = `${JSON.stringify(header ?? {}, null, 2)}\n`;
  const settingsText = (root: string): string | undefined => readTextFile(join(root, settingsFile));

  function installedText(root: string): string | undefined {
    const text = settingsText(root);
    return runsHook(text) ? text : undefined;
  }

  function edit(root: string, change: (text: string) => string): InstallStep[] {
    const before = settingsText(root);
    const text = before?.trim() ? before : newFile;
    assertEditable(text, settingsFile);
    const after = change(text);
    assertEditable(after, `the edited ${settingsFile}`);
    if (after === text) return [];
    // If only the header is left, `install` created the file.
    return header && after.replaceAll('\r', '') === newFile
      ? [removeWithFoldersStep(root, settingsFile)]
      : writeSteps(join(root, settingsFile), before, after);
  }

  return {
    name,
    nextSteps,
    installedText,
    settingsText,
    install: (root, launcher) =>
      edit(root, (text) => {
        const withHeader = Object.entries(header ?? {}).reduce(
          (current, [key, value]) =>
            nodeAt(treeOf(current), key) ? current : appendTo(current, treeOf(current), value, key),
          text,
        );
        return withHooks(
          needsEveryCall(root) ? withWideMatchers(client, withHeader) : withHeader,
          client,
          launcher,
          needlessEvents(root).filter((kind) => !hasHookFor(kind, client, text)),
        );
      }).map((step) => ({ ...step, advice: installedText(root) && stepAfterChange })),
    remove: (root) => edit(root, (text) => withoutHooks(text, settingsFile)),
    blindSpots: (root) => blindSpotsOf(client, root),
    examine: (root) => [...examineSettings(client, root), ...notesOnClient(client, root)],
  };
}

function hasHookFor(kind: EventKind, { events }: Client, settings: string): boolean {
  return installedHooks(settings).some(({ event }) => events[event] === kind);
}
