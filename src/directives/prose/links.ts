import { nearest } from '../../model/nearest.js';
import { show } from '../../model/wording.js';
import { FLAG } from '../../settings/json-schema.js';
import { folderOf, nameOf, resolvePath } from '../../sources/paths.js';
import type { Tree } from '../../sources/tree.js';
import { defineDirective } from '../directive.js';
import { proseOf } from './prose-of.js';

export const links = defineDirective({
  key: 'links',
  summary: 'Relative links and images must name files that exist.',
  schema: FLAG,
  readsAnywhere: true,
  parse: (setting) => (setting.boolean() ? [true] : []),
  check(_, context) {
    const section = proseOf(context.scope);
    const { prose } = section;
    for (const link of section.within(prose.links, section.line)) {
      const path = targetOf(link.url, folderOf(section.place.origin.path));
      const fault = path === null ? undefined : faultOf(path, context.scope.environment.tree);
      if (fault === undefined) continue;
      const place = section.placeAt(`link ${link.locate().start}`, () => prose.source.spanInFile(link.locate()));
      context.report({
        code: 'links',
        value: link.url,
        reads: path ? [{ path }] : [],
        place,
        message: `the ${link.isImage ? 'image' : 'link'} ${show(link.url, 160)} ${fault}`,
      });
    }
  },
  clauses: (_, mutators) => [
    {
      code: 'links',
      target: 'relative links',
      mutants: mutators.onProse((section) => [
        mutators.insertParagraph(section, `[${mutators.JUNK}](${mutators.JUNK}.md)`),
      ]),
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
