import { nearest } from '../../model/nearest.js';
import { show } from '../../model/wording.js';
import { folderOf, nameOf, resolvePath } from '../../sources/paths.js';
import type { Tree } from '../../sources/tree.js';
import { defineDirective } from '../directive.js';
import { inserting, onProse } from '../mutants/prose.js';
import { JUNK } from '../mutants/stored.js';
import { proseOf } from './subject.js';

export const links = defineDirective({
  key: 'links',
  readsAnywhere: true,
  parse: (setting) => (setting.boolean() ? [true] : []),
  check(_, site) {
    const section = proseOf(site.scope);
    const { prose } = section;
    for (const link of section.within(prose.links, section.line)) {
      const path = targetOf(link.url, folderOf(section.place.origin.path));
      const fault = path === null ? undefined : faultOf(path, site.scope.world.tree);
      if (fault === undefined) continue;
      const place = section.placeAt(`link ${link.locate()}`, () => prose.source.offsetAt(link.locate()));
      site.report({
        code: 'links',
        reads: path ? [{ path }] : [],
        place,
        message: `the ${link.isImage ? 'image' : 'link'} ${show(link.url, 160)} ${fault}`,
      });
    }
  },
  clauses: () => [
    {
      code: 'links',
      target: 'relative links',
      mutants: onProse((section) => [inserting(section, `[${JUNK}](${JUNK}.md)`)]),
    },
  ],
  describe: () => ['Relative links and images must name files that exist.'],
});

function decoded(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

/** From the root. Undefined if it leads out, and null if it names no file. */
function targetOf(url: string, folder: string): string | undefined | null {
  const written = url.replace(/[?#].*/s, '');
  return written === '' || /^(?:[a-z][a-z\d+.-]*:|\/\/)/i.test(written) ? null : resolvePath(folder, decoded(written));
}

function faultOf(path: string | undefined, tree: Tree): string | undefined {
  if (path === undefined) return 'leads out of the root; link to a file inside it';
  const entry = tree.find(path);
  if (entry) return entry.kind === 'blocked' ? `cannot be followed: ${entry.reason}` : undefined;
  const siblings = tree.find(folderOf(path))?.kind === 'folder' ? [...tree.list(folderOf(path)).entries.keys()] : [];
  const near = nearest(nameOf(path), siblings, 6);
  return `names no file; ${near === undefined ? 'correct the path, or add the file' : `did you mean ${show(near)}?`}`;
}
