import type { Mutant } from '../model/mutant.js';
import { overlay } from './overlay.js';
import type { FileSource } from './source.js';
import type { Tree, TreeEntry } from './tree.js';

/** The tree's source after the mutant's `create`, `copy` and `delete` patches. */
export function patchedSource(tree: Tree, mutant: Mutant): FileSource {
  const files = new Map<string, Buffer | undefined>();
  const copy = (from: TreeEntry, to: string): void => {
    for (const { path, kind } of [from, ...(from.kind === 'folder' ? tree.below(from.path) : [])])
      if (kind === 'file')
        files.set(
          tree.absolute(to + path.slice(from.path.length)),
          tree.source.read(tree.absolute(path), Number.POSITIVE_INFINITY) as Buffer,
        );
  };
  for (const patch of mutant) {
    const entry = tree.find(patch.file);
    if (patch.kind === 'create') files.set(tree.absolute(patch.file), Buffer.from(patch.text));
    if (patch.kind === 'copy' && entry) copy(entry, patch.to);
    if (patch.kind === 'delete' && entry) files.set(tree.absolute(entry.path), undefined);
  }
  return overlay(tree.source, files);
}
