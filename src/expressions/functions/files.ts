import type { Document } from '../../documents/document.js';
import { expandGlob, splitGlob } from '../../files/expand.js';
import { resolvePath } from '../../files/paths.js';
import type { TreeEntry } from '../../files/tree.js';
import type { Format } from '../../formats/format.js';
import { formatOf } from '../../formats/index.js';
import { textFormat } from '../../formats/text.js';
import { SkipRule } from '../../model/skip.js';
import { AbsentValue, ListValue, UnreadableValue, type Value } from '../../model/value.js';
import { cut, show } from '../../model/wording.js';
import { folderOfScope } from '../scope.js';
import { Unevaluable } from '../unevaluable.js';
import type { Builtin, BuiltinCall, Builtins } from './builtin.js';

function outsideRootError(call: BuiltinCall): Unevaluable {
  return call.failure(0, `the path ${show(call.text(0))} leads out of the root`);
}

/** The argument as a path from the root. Throws if the path leads out of the root. */
function pathArgument(call: BuiltinCall): string {
  if (call.text(0) === '') throw call.failure(0, `${call.name(0)} is empty, and so names no file`);
  const path = resolvePath(folderOfScope(call.frame.scope), call.text(0));
  if (path === undefined) throw outsideRootError(call);
  return path;
}

function findEntry(call: BuiltinCall): TreeEntry | undefined {
  const [{ environment }, path] = [call.frame.scope, pathArgument(call)];
  const entry = environment.tree.find(path);
  environment.reads.push({ path });
  if (entry?.leavesRoot) throw outsideRootError(call);
  return entry;
}

function readWith(call: BuiltinCall, take: (document: Document) => Value, format?: Format): Value {
  const { environment } = call.frame.scope;
  const entry = findEntry(call);
  if (entry?.kind === 'folder') throw call.failure(0, `${show(call.text(0))} is a folder, not a file`);
  const document = entry && environment.open(entry, formatOf(entry.path).isBinary ? undefined : format);
  if (document) return document.unreadableRecord?.refuse() ?? take(document);
  if (environment.stage === 'write')
    throw new SkipRule({ kind: 'stage', reason: `${cut(pathArgument(call), 200)} is still to be written` });
  if (call.soft) return new AbsentValue();
  throw new Unevaluable(`the file ${cut(call.text(0))} is missing`, {
    place: call.value(0).place,
    missingFile: pathArgument(call),
  });
}

function recordsOfGlob(call: BuiltinCall, wantsFolders: boolean): Value {
  const { environment } = call.frame.scope;
  const { start, pattern } = splitGlob(folderOfScope(call.frame.scope), call.text(0));
  if (start === undefined) throw outsideRootError(call);
  // The glob libraries would match nothing, without a word.
  if (/\{[^}]*\.\.\//.test(pattern))
    throw new Unevaluable(`${show(call.text(0))} has ".." inside braces (put it before them, as in ../{a,b}/*)`);
  environment.reads.push({ path: start, glob: pattern });
  const unlisted: string[] = [];
  const entries = expandGlob(
    environment.tree,
    folderOfScope(call.frame.scope),
    call.text(0),
    (entry) => environment.governs(entry),
    (folder) => unlisted.push(folder),
  );
  const documents = entries
    .filter(({ kind }) => (kind === 'folder') === wantsFolders)
    .map((entry) => environment.openLazily(entry));
  const found = documents.map((document) => document.unreadableRecord ?? document.record);
  if (unlisted[0] === undefined) return new ListValue(found);
  const { place } = environment.open({ path: unlisted[0], kind: 'folder' });
  const reason = `the folder ${cut(unlisted[0], 200)} cannot be listed`;
  const parts = new ListValue([...found, new UnreadableValue(place, { reason })]);
  return new UnreadableValue(place, { reason, parts }).refuse();
}

function pathFunction(run: Builtin['run']): Builtin {
  return { takes: [1, 1], alsoReads: 'folder', run };
}

export const fileFunctions: Builtins = {
  read: pathFunction((call) => readWith(call, ({ record }) => record)),
  source: pathFunction((call) => readWith(call, ({ source }) => source, textFormat)),
  exists: pathFunction((call) => call.result(findEntry(call) !== undefined)),
  files: pathFunction((call) => recordsOfGlob(call, false)),
  folders: pathFunction((call) => recordsOfGlob(call, true)),
};
