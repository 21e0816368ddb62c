import { posix } from 'node:path';
import { readGlob } from '../directives/forms.js';
import { formatOf } from '../documents/formats.js';
import { hasWildcards } from '../model/glob.js';
import type { Setting } from '../settings/setting.js';
import type { BlockCompiler, Use } from './blocks.js';
import type { Entry, EntryReach } from './contract.js';
import { NOTE_KEYS } from './form.js';
import { ENTRY_GLOB } from './reach.js';
import { readCsvOptions, readFormat } from './reading.js';
import type { ContractSummary } from './summary.js';

type EntryUse = Use & Pick<Entry, 'format' | 'csv'>;

/** `known` has the reach of each entry, if they have all compiled before. */
export function readEntries(
  setting: Setting,
  blocks: BlockCompiler,
  useOf: (entry: Setting) => EntryUse,
  known?: ContractSummary['files'],
): Entry[] {
  const isNote = ({ key, data }: Setting): boolean =>
    NOTE_KEYS.includes(key) && (setting.keys.length === 0 || key !== 'description' || typeof data === 'string');
  const reaches = new Map(known?.map((entry) => [entry.glob, entry]));
  const read = (entry: Setting): Entry => {
    const glob = entry.attempt(() => readGlob(entry, ENTRY_GLOB, entry.key));
    const { format, csv, ...use } = useOf(entry);
    const reach = reaches.get(entry.key);
    let compiled = reach ? undefined : blocks.compile(entry, use);
    return {
      ...((reach ?? compiled) as EntryReach),
      glob: glob ?? entry.giveUp(),
      format,
      csv,
      get block() {
        compiled ??= blocks.compile(entry, use);
        return compiled.block;
      },
    };
  };
  return setting.entries('an object of globs and blocks', (entry) =>
    isNote(entry) ? undefined : read(entry),
  ) as Entry[];
}

export function fileUse(entry: Setting): EntryUse {
  const format = entry.optional('format', readFormat);
  const isOpen = hasWildcards(posix.extname(entry.key) || entry.key) || /[})]$/.test(entry.key);
  const known = format ?? (isOpen ? undefined : formatOf(entry.key));
  if (known && !known.withOptions)
    entry.get('csv')?.note(`"csv" is for CSV and TSV, and these files are read as ${known.name}; set "format"`);
  return { kind: 'file', format, csv: entry.optional('csv', readCsvOptions), mayBeRow: known?.rows !== 'never' };
}

export function folderUse(): EntryUse {
  return { kind: 'folder', mayBeRow: false };
}
