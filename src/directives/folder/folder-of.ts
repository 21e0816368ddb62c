import type { Document } from '../../documents/document.js';
import type { Scope } from '../../expressions/scope.js';
import { Unevaluable } from '../../expressions/unevaluable.js';
import { text } from '../../settings/declared.js';
import { readGlob } from '../forms.js';

export const FOLDER_GLOBS = text('a glob')
  .map((glob, setting) => readGlob(setting, { anyDepth: false }, glob))
  .list('globs');

/** The folder that a folder directive applies to. */
export function folderIn({ file }: Scope, directive: string): Document {
  if (file.isFolder) return file;
  throw new Unevaluable(`"${directive}" applies to folders, but "each" gave it a file`, { place: file.place });
}
