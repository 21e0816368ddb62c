import { nearest } from '../../model/nearest.js';
import { show } from '../../model/wording.js';
import { folderOf, nameOf, resolvePath } from '../../sources/paths.js';
import type { Tree } from '../../sources/tree.js';
import { defineDirective } from '../directive.js';
import { proseOf } from './subject.js';

export const links = defineDirective({
  key: 'links',
  parse: (setting) => (setting.boolean() ? [true] : []),
  check(_, site) {
    const section = proseOf(site.scope);
    const { prose } = section;
    for (const link of section.within(prose.links, section.line)) {
      const fault = faultOf(link.url, folderOf(section.place.origin.path), site.scope.world.tree);
      if (fault === undefined) continue;
      const place = section.placeAt(`link ${link.locate()}`, () => prose.source.offsetAt(link.locate()));
      site.report({
        code: 'links',
        place,
        message: `the ${link.isImage ? 'image' : 'link'} ${show(link.url, 160)} ${fault}`,
      });
    }
  },
});

function decoded(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

function faultOf(url: string, folder: string, tree: Tree): string | undefined {
  const written = url.replace(/[?#].*/s, '');
  if (written === '' || /^(?:[a-z][a-z\d+.-]*:|\/\/)/i.test(written)) return undefined;
  const path = resolvePath(folder, decoded(written));
  if (path === undefined) return 'leads out of the root; link to a file inside it';
  const entry = tree.find(path);
  if (entry) return entry.kind === 'blocked' ? `cannot be followed: ${entry.reason}` : undefined;
  const siblings = tree.find(folderOf(path))?.kind === 'folder' ? [...tree.list(folderOf(path)).entries.keys()] : [];
  const near = nearest(nameOf(path), siblings, 6);
  return `names no file; ${near === undefined ? 'correct the path, or add the file' : `did you mean ${show(near)}?`}`;
}
