import type * as Slugger from 'github-slugger';
import type { TreeEntry } from '../../../files/tree.js';
import { extensionOf } from '../../../formats/index.js';
import { markdownFormat } from '../../../formats/markdown/index.js';
import { show } from '../../../model/wording.js';
import type { Prose } from '../../../prose/prose.js';
import { nearest } from '../../../util/nearest.js';
import type { RuleContext } from '../../context.js';

const anchorsByProse = new WeakMap<Prose, ReadonlySet<string>>();

export function slugOf(title: string): string {
  return (require('github-slugger') as typeof Slugger).slug(title);
}

function anchorsOf(prose: Prose): ReadonlySet<string> {
  const slugger = new (require('github-slugger') as typeof Slugger).default();
  const { titles, ids } = prose.anchors;
  const anchors =
    anchorsByProse.get(prose) ??
    new Set([...titles.map((title) => slugger.slug(title)), ...ids.map((id) => id.toLowerCase())]);
  anchorsByProse.set(prose, anchors);
  return anchors;
}

/** The end of the message for a missing anchor. Undefined if the prose has the anchor. */
export function whyDeadAnchor(anchor: string, prose: Prose): string | undefined {
  const wanted = anchor.toLowerCase().replace(/^user-content-|:~:.*/g, '');
  // Browsers know `#top` on every page, and GitHub knows `#L12` in every file.
  if (/^(?:top|l\d+(?:-l\d+)?)?$/.test(wanted) || anchorsOf(prose).has(wanted)) return undefined;
  const near = nearest(wanted, [...anchorsOf(prose)]);
  return `names no heading; ${near === undefined ? 'correct the anchor, or add the heading' : `did you mean ${show(`#${near}`)}?`}`;
}

/** The prose of a Markdown page. If the page cannot be read, the rule goes on with the other links. */
export function pageAt(entry: TreeEntry, context: RuleContext): Prose | undefined {
  let page: Prose | undefined;
  if (entry.kind === 'file' && markdownFormat.extensions.includes(extensionOf(entry.path)))
    context.attempt(() => {
      page = context.scope.environment.open(entry).body?.prose;
    });
  return page;
}
