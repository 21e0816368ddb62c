import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { nodeAt, treeOf } from '../../formats/json/edit.js';
import { orUndefined } from '../../util/errors.js';
import type { Client } from '../clients/client.js';

/** Whether a client that sent an event to Claude Code's hook also has the checker's hook in its own settings. */
export function hasOwnHook({ name, settingsFile, settings, rootVariable = '' }: Client, eventName: string): boolean {
  const file = join(process.env[rootVariable] ?? '', settingsFile);
  const others = settings?.loadsWholeFolder ? (orUndefined(() => readdirSync(dirname(file))) ?? []) : [];
  return [file, ...others.filter((each) => each.endsWith('.json')).map((each) => join(dirname(file), each))].some(
    (each) => {
      const text = orUndefined(() => readFileSync(each, 'utf8')) ?? '';
      const top = text ? orUndefined(() => treeOf(text)) : undefined;
      const hooks = top && nodeAt(top, 'disableAllHooks')?.value !== true ? nodeAt(top, 'hooks', eventName) : undefined;
      return hooks && text.slice(hooks.offset, hooks.offset + hooks.length).includes(`hook --agent ${name}`);
    },
  );
}
