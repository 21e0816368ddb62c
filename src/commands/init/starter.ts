import type { DataObject } from '../../model/data.js';
import { toJson } from '../../model/json.js';
import { literalGlob } from '../../util/glob.js';

/** For a project that has no outputs yet: one entry to edit, and a fixture that keeps it. */
export function starterIn(folder: string): { entries: DataObject; fixture: Map<string, string> } {
  const block = {
    required: ['title', 'status', 'items'],
    nested_required: { 'items[]': ['name', 'points'] },
    enums: { status: ['draft', 'final'] },
    computed: { total: 'sum(items[].points)' },
  };
  const example = {
    title: 'An example',
    status: 'draft',
    items: [
      { name: 'clarity', points: 4 },
      { name: 'sources', points: 3 },
    ],
    total: 7,
  };
  return {
    entries: { files: { [`${folder.split('/').map(literalGlob).join('/')}/*.json`]: block } },
    fixture: new Map([[`${folder}/example.json`, `${toJson(example, '')}\n`]]),
  };
}
