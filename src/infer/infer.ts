import type { Document } from '../documents/document.js';
import type { DataObject } from '../model/data.js';
import { groupBy } from '../model/sequence.js';
import { allFields, type FieldSamples, fieldsOf } from './fields.js';
import { kindsOf } from './kinds.js';
import { proseRulesOf } from './prose.js';
import { recordsOf, type Samples } from './samples.js';
import { shapeOf } from './shape.js';

export interface Inference {
  /** By glob. */
  readonly entries: DataObject;
  /** The files to keep as a fixture. */
  readonly examples: readonly string[];
}

const MAX_EXAMPLES = 3;

export function inferContract({ documents, housekeeping }: Samples): Inference {
  const kinds = kindsOf(documents, housekeeping).map((kind) => ({
    ...kind,
    root: fieldsOf(kind.documents.flatMap(recordsOf)),
  }));
  return {
    entries: Object.fromEntries(kinds.map(({ glob, documents, root }) => [glob, blockFor(documents, root)])),
    examples: kinds.flatMap(({ documents, root }) => examplesOf(documents, root)),
  };
}

function blockFor(documents: readonly Document[], root: FieldSamples): DataObject {
  const directives = { ...shapeOf(root), ...proseRulesOf(documents.flatMap(({ body }) => body ?? [])) };
  const block = Object.fromEntries(
    Object.entries(directives).filter(([, setting]) => Object.keys(setting ?? {}).length > 0),
  );
  // With nothing else to say, the file must at least parse.
  return Object.keys(block).some((key) => key !== 'nullable')
    ? block
    : { format: (documents[0] as Document).format.name };
}

/** The fewest files that between them have every field, so that `mutate` can reach each rule. */
function examplesOf(documents: readonly Document[], root: FieldSamples): string[] {
  const owners = documents.flatMap((document) => recordsOf(document).map(() => document.path));
  let uncovered = Array.from(
    allFields(root),
    ({ seen }) => new Set(seen.map(({ record }) => owners[record] as string)),
  );
  const examples: string[] = [];
  while (uncovered.length > 0 && examples.length < MAX_EXAMPLES) {
    const tallies = [
      ...groupBy(
        uncovered.flatMap((paths) => [...paths]),
        (path) => path,
      ).values(),
    ];
    const [best] = tallies.reduce((most, tally) => (tally.length > most.length ? tally : most));
    examples.push(best);
    uncovered = uncovered.filter((paths) => !paths.has(best));
  }
  return examples;
}
