import type { Mutant } from '../model/mutant.js';
import { overlay, without } from './overlay.js';
import { joinPath, nameOf } from './paths.js';
import type { FileSource } from './source.js';
import type { Tree, TreeEntry } from './tree.js';

/** The tree's source with the files that the mutant creates and copies, and without those that it deletes. */
export function patchedSource(tree: Tree, mutant: Mutant): FileSource {
  const added = new Map<string, Buffer>();
  const hidden = new Set<string>();
  const copy = ({ path, kind }: TreeEntry, to: string): void => {
    if (kind === 'file')
      added.set(tree.absolute(to), tree.source.read(tree.absolute(path), Number.POSITIVE_INFINITY) as Buffer);
    if (kind === 'folder')
      for (const inner of tree.list(path).entries.values()) copy(inner, joinPath(to, nameOf(inner.path)));
  };
  for (const patch of mutant) {
    const entry = tree.find(patch.file);
    if (patch.kind === 'create') added.set(tree.absolute(patch.file), Buffer.from(patch.text));
    if (patch.kind === 'copy' && entry) copy(entry, patch.to);
    if (patch.kind === 'delete' && entry) hidden.add(tree.absolute(entry.path));
  }
  return overlay(without(tree.source, hidden), added);
}
