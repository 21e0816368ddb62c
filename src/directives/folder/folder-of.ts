import type { Document } from '../../documents/document.js';
import type { Scope } from '../../expressions/scope.js';
import { Unevaluable } from '../../expressions/unevaluable.js';
import type { Setting } from '../../settings/setting.js';
import type { Glob } from '../../util/glob.js';
import { readGlob } from '../forms.js';

export function readFolderGlobs(setting: Setting): Glob[] {
  return setting.list('globs', (item) => readGlob(item, { anyDepth: false }));
}

/** The folder that a folder directive applies to. */
export function folderIn({ file }: Scope, directive: string): Document {
  if (file.isFolder) return file;
  throw new Unevaluable(`"${directive}" applies to folders, but "each" gave it a file`, { place: file.place });
}
