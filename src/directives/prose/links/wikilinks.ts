import { tableProblems } from '../../../documents/part-values.js';
import type { Environment } from '../../../expressions/scope.js';
import { expandGlob } from '../../../files/expand.js';
import { folderOf, nameOf, resolvePath } from '../../../files/paths.js';
import type { Tree, TreeEntry } from '../../../files/tree.js';
import { cut, show } from '../../../model/wording.js';
import type { Section } from '../../../prose/section.js';
import { addTo } from '../../../util/collections.js';
import { composeAccents, type Glob } from '../../../util/glob.js';
import { nearest } from '../../../util/nearest.js';
import type { RuleContext } from '../../context.js';
import { pageAt, slugOf, whyDeadAnchor } from './anchors.js';
import { type LinkFault, PAGE_ENDINGS, unescapedMatches } from './fault.js';

const WIKILINK = /\[\[(?!\s)([^[\]|#\n]{0,300})(?:#([^[\]|\n]{0,300}))?(?:\|[^[\]\n]{0,300})?\]\]/g;
/** A citation, and the marker of a table of contents. */
const NOT_A_PAGE = /^(?:\d{1,3}|_?toc_?)$/i;

/** The files under each name that a wikilink could give them. */
type Index = ReadonlyMap<string, readonly TreeEntry[]>;

const indexes = new WeakMap<Tree, Map<string | undefined, Index>>();

function normalizeName(name: string): string {
  return composeAccents(name).trim().toLowerCase();
}

/** Indexes a file by its name and by each longer suffix of its path, with and without a page ending. */
function fileIndex(wiki: Glob | undefined, environment: Environment): Index {
  const { tree } = environment;
  const byGlob = indexes.get(tree) ?? new Map<string | undefined, Index>();
  indexes.set(tree, byGlob);
  const known = byGlob.get(wiki?.text);
  if (known) return known;
  const index = new Map<string, TreeEntry[]>();
  for (const entry of expandGlob(tree, '', '**', (each) => !environment.isLeftOut(each))) {
    // Pictures and other attachments need not be among the pages.
    const ending = PAGE_ENDINGS.find((each) => entry.path.endsWith(each));
    if (entry.kind !== 'file' || (ending && wiki && !wiki.matches(entry.path))) continue;
    const names = normalizeName(entry.path).split('/');
    for (const name of names.map((_, depth) => names.slice(depth).join('/'))) {
      addTo(index, name, entry);
      if (ending) addTo(index, name.slice(0, -ending.length), entry);
    }
  }
  byGlob.set(wiki?.text, index);
  return index;
}

export function* deadWikilinks(section: Section, wiki: Glob | undefined, context: RuleContext): Generator<LinkFault> {
  const { environment } = context.scope;
  for (const { match, inSource } of unescapedMatches(section, WIKILINK)) {
    const [written, page = '', heading] = match;
    if (NOT_A_PAGE.test(page)) continue;
    // In the plain text, a tab stands between two cells.
    if (written.includes('\t') && section.prose.lines.text.slice(inSource.start, inSource.end).includes('|')) {
      const { line } = section.prose.lines.positionAt(inSource.start);
      const message = 'the | of a wikilink ends a cell in this row; write it as \\|';
      const fault = section.prose.tableFaults.find((each) => each.line === line) ?? {
        line,
        cause: 'wikilink',
        message,
      };
      for (const problem of tableProblems(section, [fault])) context.report(problem);
      continue;
    }
    const name = normalizeName(
      /^\.{0,2}\//.test(page) ? (resolvePath(folderOf(section.place.origin.path), page) ?? page) : page,
    );
    const reads = [{ path: '', glob: `**/${anyCaseGlob(nameOf(name))}{,${PAGE_ENDINGS.join()}}` }];
    const fault = (reason: string): LinkFault => ({
      kind: 'wikilinks',
      inSource,
      written: page + (heading ?? ''),
      reads,
      message: `the wikilink ${cut(written, 160)} ${reason}`,
    });
    const entries = page === '' ? [] : fileIndex(wiki, environment).get(name);
    if (!entries) {
      const near = nearest(
        name,
        [...fileIndex(wiki, environment).keys()].filter((each) => each[0] === name[0]),
        6,
      );
      yield fault(
        `names no page${wiki ? ` in ${cut(wiki.text)}` : ''}; ${near === undefined ? 'correct it, or add the page' : `did you mean ${show(near)}?`}`,
      );
    } else if (heading && !heading.startsWith('^')) {
      const pages = page === '' ? [section.prose] : entries.map((entry) => pageAt(entry, context));
      const anchor = slugOf(heading.slice(heading.lastIndexOf('#') + 1).trim());
      if (pages.every((prose) => prose && whyDeadAnchor(anchor, prose)))
        yield fault('names no heading of its page; correct it, or add the heading');
    }
  }
}

function anyCaseGlob(name: string): string {
  return name.replace(/[^ ]/gu, (letter) =>
    letter === letter.toUpperCase() ? '?' : `[${letter}${letter.toUpperCase()}]`,
  );
}
