import type * as Crypto from 'node:crypto';
import { MEGABYTE } from '../model/limits.js';
import { orUndefined } from '../util/errors.js';
import { slicesOf } from './source.js';
import type { Tree } from './tree.js';

/** Ignores carriage returns, since git changes line ends on checkout. An unreadable file counts as empty. */
export function contentHash(tree: Tree, path: string): string {
  const hash = (require('node:crypto') as typeof Crypto).createHash('sha256');
  if (tree.find(path)?.kind === 'file')
    orUndefined(() => {
      const slices = slicesOf(tree.source, tree.absolute(path));
      for (let start = 0, bytes = slices(0, MEGABYTE); bytes.length > 0; bytes = slices(start, MEGABYTE)) {
        hash.update(bytes.toString('latin1').replaceAll('\r', ''), 'latin1');
        start += bytes.length;
      }
    });
  return hash.digest('hex').slice(0, 16);
}
