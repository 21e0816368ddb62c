import { isUtf8 } from 'node:buffer';
import { readlinkSync } from 'node:fs';
import { join } from 'node:path';
import { createTwoFilesPatch } from 'diff';
import { disk } from '../../../files/disk.js';
import { escapeControls } from '../../../model/wording.js';
import { orUndefined } from '../../../util/errors.js';
import type { Change } from './changes.js';

const MAX_BYTES = 1024 * 1024;
const MAX_EDITS = 10_000;

export function diffOfChanges(before: string, after: string, changes: readonly Change[]): string {
  return changes
    .map(({ path, kind }) => {
      const name = escapeControls(path);
      const [oldName, oldText] =
        kind === 'created' ? ['/dev/null', ''] : [`a/${name}`, smallTextAt(join(before, path))];
      const [newName, newText] = kind === 'deleted' ? ['/dev/null', ''] : [`b/${name}`, smallTextAt(join(after, path))];
      const patch =
        oldText === undefined || newText === undefined
          ? undefined
          : createTwoFilesPatch(oldName, newName, oldText, newText, undefined, undefined, {
              maxEditLength: MAX_EDITS,
            });
      return `${kind} ${name}\n${patch?.replace(/^=+\n/, '') ?? '(not text, or too large to show)\n'}`;
    })
    .join('');
}

/** The text of a small file, or where a link points. */
export function smallTextAt(path: string): string | undefined {
  const kind = orUndefined(() => disk.kindOf(path));
  if (kind === 'link') return `link to ${readlinkSync(path)}\n`;
  const bytes = kind === 'file' ? orUndefined(() => disk.read(path, MAX_BYTES)) : undefined;
  return Buffer.isBuffer(bytes) && isUtf8(bytes) && !bytes.includes(0) ? bytes.toString() : undefined;
}
