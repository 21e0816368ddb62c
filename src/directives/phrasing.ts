import { type Path, pathText } from '../model/path.js';
import { code, listed } from '../model/wording.js';

/** A path as the brief writes it. */
export function pathCode(path: Path): string {
  return code(pathText(path));
}

/** Lists every item. A list in a finding, by contrast, may be cut short. */
export function listAll(items: readonly string[], conjunction: 'and' | 'or' = 'and'): string {
  return listed(items, conjunction, items.length);
}
