// A `key` on whole files, which tells the files of one entry apart.

import type { Entry } from '../../contract/contract.js';
import { collectTargets, type Target } from '../../contract/targets.js';
import { loadDocument } from '../../documents/load.js';
import { type Scope, scopeOfDocument } from '../../expressions/scope.js';
import type { Expression } from '../../expressions/syntax.js';
import type { TreeEntry } from '../../files/tree.js';
import { addTo } from '../../util/collections.js';
import type { Workspace } from '../run/workspace.js';
import { earlierFilesOf } from './files.js';
import { type EarlierRecord, recordsIn, requireEarlier } from './siblings.js';

/** The key of a file's record. Undefined if it has none. */
type KeyOf = (scope: Scope) => string | undefined;

/** The files of one entry, in one version. A check that runs out of time goes on where it stopped. */
interface KeyIndex {
  readonly unread: TreeEntry[];
  readonly pathsByKey: Map<string | undefined, string[]>;
}

const indexes = new WeakMap<Workspace, Map<Expression, KeyIndex>>();

/** Finds the other files of an entry by their keys, in both versions. */
export class FileKeys {
  constructor(
    private readonly entry: Entry,
    private readonly today: Workspace,
    private readonly expression: Expression,
    private readonly keyOf: KeyOf,
  ) {}

  /** Of today's files with the key, the one that had it earlier, or else the first. */
  ownerOf(key: string): Scope | undefined {
    const paths = this.pathsWith(key, this.today);
    if (paths.length < 2) return undefined;
    const files = earlierFilesOf(this.today);
    const earlier = files ? this.pathsWith(key, files.workspace) : [];
    const owner = earlier.find((path) => paths.includes(path)) ?? (paths[0] as string);
    return this.scopeAt({ path: owner, kind: this.kind }, this.today);
  }

  /** The earlier file with the record's key, wherever that was; and the earlier file at this path, if its key is gone. */
  earlierFor(today: Scope | undefined, atSamePath: EarlierRecord | undefined, outer: Scope): EarlierRecord[] {
    const files = requireEarlier(earlierFilesOf(this.today));
    const [key, oldKey] = [today && this.keyOf(today), atSamePath && this.keyOf(atSamePath.scope)];
    if (atSamePath && key === oldKey && today) return [atSamePath];
    const hasMovedOn = oldKey !== undefined && this.pathsWith(oldKey, this.today).length > 0;
    const stays = (path: string): boolean => key !== undefined && this.pathsWith(key, this.today).includes(path);
    const source = key === undefined ? undefined : this.pathsWith(key, files.workspace).find((path) => !stays(path));
    const moved = source === undefined ? undefined : files.open(source, this.entry, this.kind === 'folder');
    return [...(atSamePath && !hasMovedOn ? [atSamePath] : []), ...recordsIn(moved, files, outer)];
  }

  private get kind(): 'file' | 'folder' {
    return this.today.contractRoot.contract.folders.includes(this.entry) ? 'folder' : 'file';
  }

  private pathsWith(key: string, workspace: Workspace): readonly string[] {
    const byExpression = indexes.get(workspace) ?? new Map<Expression, KeyIndex>();
    const index = byExpression.get(this.expression) ?? {
      unread: this.filesIn(workspace).reverse(),
      pathsByKey: new Map(),
    };
    indexes.set(workspace, byExpression.set(this.expression, index));
    for (let file = index.unread.at(-1); file; index.unread.pop(), file = index.unread.at(-1)) {
      const scope = this.scopeAt(file, workspace);
      if (scope) addTo(index.pathsByKey, this.keyOf(scope), file.path);
    }
    return index.pathsByKey.get(key) ?? [];
  }

  private filesIn({ contractRoot }: Workspace): TreeEntry[] {
    const found: TreeEntry[] = [];
    const target = ({ treeEntry, entries }: Target): unknown => entries.includes(this.entry) && found.push(treeEntry);
    collectTargets(contractRoot, { path: '', kind: 'folder' }, { target });
    return found;
  }

  /** Not through the workspace, which would report another file's problems as this file's. */
  private scopeAt(file: TreeEntry, workspace: Workspace): Scope | undefined {
    const { tree, limits, options } = workspace;
    const format = workspace.formatFor(file, this.entry.format);
    const document =
      file.kind === 'folder'
        ? workspace.open(file)
        : (options.load?.(file, format) ?? loadDocument(tree, file, limits, format));
    return document.isReadable && !document.rows ? scopeOfDocument(workspace, document) : undefined;
  }
}
