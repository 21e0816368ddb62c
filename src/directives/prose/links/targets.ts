import { folderOf, nameOf } from '../../../files/paths.js';
import type { Tree } from '../../../files/tree.js';
import { show } from '../../../model/wording.js';
import { decodeUrl, linkPath } from '../../../prose/link-path.js';
import type { Section } from '../../../prose/section.js';
import { nearest } from '../../../util/nearest.js';
import type { RuleContext } from '../../context.js';
import { pageAt, whyDeadAnchor } from './anchors.js';
import { type LinkFault, PAGE_ENDINGS } from './fault.js';

export interface LinkOptions {
  readonly isStrict: boolean;
  /** The folder at which relative links start. By default, the file's folder. */
  readonly base: string | undefined;
}

/** The links and images whose file or anchor does not exist. */
export function* deadLinks(
  section: Section,
  { isStrict, base }: LinkOptions,
  context: RuleContext,
): Generator<LinkFault> {
  const { prose, place } = section;
  const { tree } = context.scope.environment;
  for (const { url, isImage, locate } of section.within(prose.links, section.line)) {
    const path = linkPath(url, base ?? folderOf(place.origin.path));
    const names = path ? [path, ...(isStrict ? PAGE_ENDINGS.map((ending) => path + ending) : [])] : [];
    const entry = path === '' ? tree.find(path) : names.map((name) => tree.find(name)).find(Boolean);
    const fault = (kind: LinkFault['kind'], reason: string): LinkFault => ({
      kind,
      inSource: locate(),
      written: url,
      message: `the ${isImage ? 'image' : 'link'} ${show(url, 160)} ${reason}`,
      reads: names.map((name) => ({ path: name })),
    });
    if (path === undefined) yield fault('relative links', 'leads out of the root; link to a file inside it');
    else if (path !== null && !entry) yield fault('relative links', `names no file; ${adviceFor(path, tree)}`);
    else if (entry?.kind === 'blocked') yield fault('relative links', `cannot be followed: ${entry.reason}`);
    else if (isStrict && url.includes('#')) {
      const page = url.startsWith('#') ? prose : entry && pageAt(entry, context);
      const reason = page && whyDeadAnchor(decodeUrl(url.slice(url.indexOf('#') + 1)), page);
      if (reason) yield fault('anchors', reason);
    }
  }
}

function adviceFor(path: string, tree: Tree): string {
  const siblings = tree.find(folderOf(path))?.kind === 'folder' ? [...tree.list(folderOf(path)).entries.keys()] : [];
  const page = PAGE_ENDINGS.map((ending) => nameOf(path) + ending).find((name) => siblings.includes(name));
  const near = page ?? nearest(nameOf(path), siblings, 6);
  return near === undefined ? 'correct the path, or add the file' : `did you mean ${show(near)}?`;
}
