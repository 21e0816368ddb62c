// Links between files, and fields that hold the ids of other records.

import { posix } from 'node:path';
import type { Document } from '../../documents/document.js';
import { folderOf, resolvePath } from '../../files/paths.js';
import { type DataObject, memberOf } from '../../model/data.js';
import { pathText } from '../../model/path.js';
import { addTo } from '../../util/collections.js';
import { orUndefined } from '../../util/errors.js';
import { MANY, MIN_FOR_ENUM } from './evidence.js';
import { allFields, commonType, type FieldSamples, valuesOf, wordsOfKey } from './fields.js';
import type { Kind } from './kinds.js';
import { expressionFor, quoted } from './terms.js';

const REFERENCE_KEY =
  /\b(?:depend\w*|deps|needs|requires|blocks|blocked|blockers?|parent|after|related|supersede[sd]|prerequisites?)\b/;
const MIN_REFERENCES = 3;

/** The field `id` of the kind's records, or of the one list of records in each file. */
function idFieldOf({ members }: FieldSamples): FieldSamples | undefined {
  const own = members.find((field) => wordsOfKey(field) === 'id' && field.isExpected);
  return own ?? members.flatMap((member) => (member.path.length <= 2 && idFieldOf(member)) || [])[0];
}

/** The fields beside an id, or lists of them, that seem to hold other ids. */
function referringFields(root: FieldSamples, id: FieldSamples): FieldSamples[] {
  const holder = pathText(id.path.slice(0, -1));
  return [...allFields(root)].filter(
    (field) =>
      field.path.length <= id.path.length + 2 &&
      pathText(field.path.slice(0, id.path.length - 1)) === holder &&
      REFERENCE_KEY.test(wordsOfKey(field)) &&
      commonType(field) === commonType(id) &&
      valuesOf(field).length >= MIN_REFERENCES,
  );
}

export function referencesOf({ glob, documents }: Kind, root: FieldSamples): DataObject[] {
  const id = idFieldOf(root);
  if (!id || id.seen.length < MANY) return [];
  const isInOneFile = id.path.length > 1 || documents[0]?.rows;
  // A finished task may move to the folder next door.
  const [top = '', ...rest] = glob.split('/');
  const files = `files(${quoted(rest.length > 1 ? `/${top}/**/*${posix.extname(glob)}` : `/${glob.replace(/^\.\//, '')}`)})[]`;
  const to = expressionFor(id.path, id.path.length > 1 ? '$' : isInOneFile ? '$root[]' : files);
  return referringFields(root, id).map(({ path }) => ({ from: expressionFor(path), to }));
}

function linkedPaths({ body, path }: Document): string[] {
  return (body?.prose.links ?? []).flatMap(({ url }) => {
    const target = /^(?:[a-z][\w+.-]*:|\/\/)/i.test(url) ? '' : url.replace(/[#?].*/s, '');
    return (target && resolvePath(folderOf(path), orUndefined(() => decodeURI(target)) ?? target)) || [];
  });
}

export function hasManyLinks(documents: readonly Document[]): boolean {
  return documents.length >= MIN_FOR_ENUM && documents.flatMap(linkedPaths).length >= MIN_REFERENCES;
}

/** For each file, the paths that must be beside it in a fixture, for its links and references to hold. */
export function dependenciesIn(
  kinds: readonly (Kind & { block: DataObject; root: FieldSamples })[],
): Map<string, string[]> {
  const dependencies = new Map<string, string[]>();
  const pathsById = new Map(
    kinds.flatMap(({ documents }) => documents.map(({ data, path }) => [memberOf(data, 'id'), path] as const)),
  );
  for (const { block, root, documents } of kinds) {
    for (const document of block.links ? documents : [])
      for (const path of linkedPaths(document)) addTo(dependencies, document.path, path);
    const id = block.references && !documents[0]?.rows ? idFieldOf(root) : undefined;
    for (const { data, record } of id?.path.length === 1 ? referringFields(root, id).flatMap(({ seen }) => seen) : [])
      if (pathsById.has(data)) addTo(dependencies, (documents[record] as Document).path, pathsById.get(data) as string);
  }
  return dependencies;
}
