import { posix } from 'node:path';
import { readGlob } from '../directives/forms.js';
import type { Reading } from '../formats/format.js';
import { formatOf } from '../formats/index.js';
import { NOTES } from '../settings/declared.js';
import type { Setting } from '../settings/setting.js';
import { hasWildcards } from '../util/glob.js';
import type { BlockUse } from './block-keys.js';
import type { BlockCompiler } from './blocks.js';
import type { Block, Entry } from './contract.js';
import { ENTRY_GLOB } from './entry-match.js';
import { READING } from './reading.js';
import { readsOf } from './reads.js';
import type { ContractSummary } from './summary.js';

type EntryUse = BlockUse & { readonly reading?: Reading };

/** Joins the entries of all layers. `known` comes from the summary, and lets each block compile on first use. */
export function readEntries(
  settings: readonly (Setting | undefined)[],
  blocks: BlockCompiler,
  useOf: (entry: Setting) => EntryUse,
  known?: ContractSummary['files'],
): Entry[] {
  const read = (entry: Setting, reads: readonly string[] | undefined): Entry => {
    const glob = entry.attempt(() => readGlob(entry, ENTRY_GLOB, entry.key));
    const { reading, ...use } = useOf(entry);
    let compiled = reads ? undefined : blocks.compile(entry, use);
    return {
      reads: reads ?? readsOf(compiled as Block),
      glob: glob ?? entry.giveUp(),
      ...reading,
      get block() {
        compiled ??= blocks.compile(entry, use);
        return compiled;
      },
    };
  };
  return settings
    .flatMap(
      (setting) => setting?.attempt(() => setting.entries('an object of globs and blocks', (entry) => entry)) ?? [],
    )
    .filter((entry) => !isNote(entry))
    .flatMap((entry, index) => entry.attempt(() => read(entry, known?.[index]?.reads)) ?? []);
}

function isNote({ key, keys, data }: Setting): boolean {
  return Object.hasOwn(NOTES, key) && (keys.length === 1 || key !== 'description' || typeof data === 'string');
}

export function fileUse(entry: Setting): EntryUse {
  const reading = READING.members(entry);
  const hasUnknownExtension = hasWildcards(posix.extname(entry.key) || entry.key) || /[})]$/.test(entry.key);
  const known = reading.format ?? (hasUnknownExtension ? undefined : formatOf(entry.key));
  if (known && !known.withOptions)
    entry.get('csv')?.note(`"csv" is for CSV and TSV, and these files are read as ${known.name}; set "format"`);
  if (known && !known.withSheet)
    entry.get('sheet')?.note(`"sheet" is for workbooks, and these files are read as ${known.name}`);
  return { kind: 'file', reading, mayBeRow: known?.rows !== 'never' };
}

export function folderUse(): EntryUse {
  return { kind: 'folder', mayBeRow: false };
}
