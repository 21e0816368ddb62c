import { literalGlob } from '../model/glob.js';
import { toJson } from '../model/json.js';
import type { Inference } from './infer.js';

/** For a project that has no outputs yet: one entry to edit, and a file that keeps it. */
export function starterIn(folder: string): Inference & { readonly text: string } {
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
    entries: { [`${folder.split('/').map(literalGlob).join('/')}/*.json`]: block },
    examples: [`${folder}/example.json`],
    text: `${toJson(example, '')}\n`,
  };
}
