import type { Document } from '../../documents/document.js';
import { folderOf } from '../../files/paths.js';
import { type DataObject, memberOf } from '../../model/data.js';
import { decimalMarkOf, rulesForRows } from './cells.js';
import { type FieldSamples, fieldsOf } from './fields.js';
import type { Kind } from './kinds.js';
import { proseRulesOf } from './prose.js';
import { hasManyLinks, referencesOf } from './references.js';
import { recordsOf } from './samples.js';
import { idsOfRows, shapeOf } from './shape.js';
import { cellRulesOf } from './tables.js';

/** What can be inferred from the files of one kind, without the other kinds. */
export interface LearnedKind extends Kind {
  /** The rules to propose. Some directives may be empty. */
  readonly block: DataObject;
  /** The fields of the files' records. */
  readonly root: FieldSamples;
  /** The bold fields and table columns in the files' prose. */
  readonly inProse: readonly FieldSamples[];
}

export function learn(kind: Kind): LearnedKind {
  const { documents } = kind;
  const { columns, rows } = documents[0] as Document;
  if (columns) {
    const tables = documents.map(recordsOf) as DataObject[][];
    const decimal = decimalMarkOf(tables.flat());
    const { root, block } = rulesForRows(tables, decimal);
    return { ...kind, root, inProse: [], block: { ...(decimal === ',' && { decimal }), ...block } };
  }
  const root = fieldsOf(documents.flatMap(recordsOf));
  const proposed = shapeOf(root);
  // A field that names one of its file's folders gets a new value with each new folder.
  const namesFolder = (key: string): boolean =>
    documents.every(({ path, data }) =>
      folderOf(path)
        .split('/')
        .includes(memberOf(data, key) as string),
    );
  const enums = Object.fromEntries(Object.entries(proposed.enums as DataObject).filter(([key]) => !namesFolder(key)));
  const shape = { ...proposed, enums, ...(rows && { unique: idsOfRows(root) }), references: referencesOf(kind, root) };
  const bodies = documents.flatMap(({ body, format }) => (format.isDataOnly ? [] : (body ?? [])));
  if (bodies.length === 0) return { ...kind, root, inProse: [], block: shape };
  const prose = proseRulesOf(bodies);
  const { block, roots } = cellRulesOf(bodies, prose.sections);
  return {
    ...kind,
    root,
    inProse: roots,
    block: { ...shape, ...prose, ...(hasManyLinks(documents) && { links: true }), states: [], ...block },
  };
}
