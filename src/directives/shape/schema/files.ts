import { basename, dirname } from 'node:path';
import type { Document } from '../../../documents/document.js';
import { loadDocument } from '../../../documents/load.js';
import { type FileSource, targetKind } from '../../../files/source.js';
import { Tree } from '../../../files/tree.js';
import { settingsFormatOf } from '../../../formats/index.js';
import { DEFAULT_LIMITS } from '../../../model/limits.js';

/** Reads a schema file as YAML if its name says so, and else as JSON. Undefined if there is no such file. */
export function readSchemaFile(source: FileSource, file: string): Document | undefined {
  if (targetKind(source, file) !== 'file') return undefined;
  const format = settingsFormatOf(file);
  return loadDocument(new Tree(dirname(file), source), { path: basename(file), kind: 'file' }, DEFAULT_LIMITS, format);
}
