import { readGlob } from '../directives/forms.js';
import { code, listed } from '../model/wording.js';
import { type Declared, text } from '../settings/declared.js';
import type { GlobList } from './contract.js';

/** Globs that also match dot-files, where a leading `!` takes paths back out. */
export function globList(matchesAnyDepth: (glob: string) => boolean = () => true): Declared<GlobList> {
  return text('a glob')
    .map((written, item) => {
      const isNegated = /^!(?!\()/.test(written);
      const glob = isNegated ? written.slice(1) : written;
      return { isNegated, glob: readGlob(item, { anyDepth: matchesAnyDepth(glob), dot: true }, glob) };
    })
    .list('globs');
}

/** "in `out/**`, and not in `out/done/**`". */
export function describeScope(scope: GlobList): string {
  const globs = (isNegated: boolean): string[] =>
    scope.filter((item) => item.isNegated === isNegated).map(({ glob }) => code(glob.text));
  const [inside, outside] = [globs(false), globs(true)];
  if (scope.length === 0) return 'nowhere';
  const allowed = scope[0]?.isNegated ? 'in the project' : `in ${listed(inside, 'or')}`;
  return outside.length > 0 ? `${allowed}, and not in ${listed(outside, 'or')}` : allowed;
}
