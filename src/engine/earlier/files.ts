import { type Entry, rowTypesOf } from '../../contract/contract.js';
import type { ContractRoot } from '../../contract/root.js';
import { comparable } from '../../documents/comparable.js';
import { Document } from '../../documents/document.js';
import { loadDocument, loadOrStream } from '../../documents/load.js';
import type { EarlierVersion } from '../../expressions/inputs.js';
import { compareFile } from '../../files/compare.js';
import type { TreeEntry } from '../../files/tree.js';
import { isEqual } from '../../model/data.js';
import type { Problem } from '../../model/place.js';
import { NO_EARLIER, SkipRule } from '../../model/skip.js';
import { Workspace } from '../run/workspace.js';
import { versionsOf } from './versions.js';

const byWorkspace = new WeakMap<Workspace, EarlierFiles | undefined>();

/** Undefined if the run has no earlier version. */
export function earlierFilesOf(today: Workspace): EarlierFiles | undefined {
  if (!byWorkspace.has(today)) {
    const version = versionsOf(today.contractRoot, today.inputs).earlier();
    byWorkspace.set(today, version && new EarlierFiles(today, version));
  }
  return byWorkspace.get(today);
}

/** The earlier version of one run's files. Whatever is wrong with those files skips a rule, and is never a finding. */
export class EarlierFiles {
  /** In this environment, `read` and `files` give the earlier files. */
  readonly workspace: Workspace;
  /** The ids of the places of the gone records that have a finding. */
  readonly reported = new Set<string>();
  private readonly changed = new WeakMap<Document, { readonly earlier: Document; readonly hasChanged: boolean }>();
  private lastCompared: { readonly path: string; readonly verdict: ReturnType<typeof compareFile> } | undefined;

  constructor(
    private readonly today: Workspace,
    private readonly version: EarlierVersion & { readonly root: ContractRoot },
  ) {
    const contractRoot = version.root;
    this.workspace = new Workspace(contractRoot, {
      inputs: today.inputs,
      load: (entry, format) => asEarlier(loadDocument(contractRoot.tree, entry, today.limits, format)),
    });
  }

  /** Under `load`, a document may differ from its bytes. */
  compareBytes(path: string): ReturnType<typeof compareFile> {
    const { today, version } = this;
    if (today.options.load) return 'other';
    if (this.lastCompared?.path !== path)
      this.lastCompared = {
        path,
        verdict: compareFile(today.tree.absolute(path), version.source, today.tree.source),
      };
    return this.lastCompared.verdict;
  }

  /** The file as the entry reads it. Undefined if the file is new. */
  open(path: string, entry: Entry, isFolder: boolean): Document | undefined {
    const { workspace } = this;
    const found = this.find(path, isFolder);
    if (!found) return undefined;
    const document = isFolder ? workspace.open(found) : readable(this.load(found, entry));
    return workspace.withTypes(document, rowTypesOf(entry.block, document));
  }

  /** As `open`, for a file of rows, which is read a part at a time if it is large. */
  *parts(path: string, entry: Entry): Generator<Document> {
    const { workspace } = this;
    const found = this.find(path, false);
    if (!found) return;
    const opened = loadOrStream(workspace.tree, found, workspace.limits, workspace.formatFor(found, entry.format));
    for (const part of opened instanceof Document ? [opened] : opened.parts)
      yield workspace.withTypes(asEarlier(readable(part)), rowTypesOf(entry.block, part));
  }

  /** Whether any value differs. A file that has moved has changed, and so has every folder. */
  hasChanged(earlier: Document, today: Document): boolean {
    if (this.version.isAllChanged || today.isFolder || earlier.path !== today.path) return true;
    const known = this.changed.get(today);
    if (known?.earlier === earlier) return known.hasChanged;
    const hasChanged =
      earlier.problems.length !== today.problems.length ||
      !isEqual(comparable(earlier.record), comparable(today.record));
    this.changed.set(today, { earlier, hasChanged });
    return hasChanged;
  }

  private find(path: string, isFolder: boolean): TreeEntry | undefined {
    const { tree } = this.workspace;
    const found = tree.find(path);
    if (!found && this.version.mayLack?.(tree.absolute(path))) throw new SkipRule(NO_EARLIER);
    return found && (found.kind === 'folder') === isFolder ? found : undefined;
  }

  private load(found: TreeEntry, entry: Entry): Document {
    const { tree, limits } = this.workspace;
    return asEarlier(loadDocument(tree, found, limits, this.workspace.formatFor(found, entry.format)));
  }
}

function asEarlier(document: Document): Document {
  document.isEarlier = true;
  return document;
}

function readable(document: Document): Document {
  if (document.isReadable) return document;
  const [{ code, message }] = document.problems as [Problem];
  const fault =
    code === 'limit' ? 'exceeds a limit' : message.startsWith('cannot be read') ? message : 'does not parse';
  throw new SkipRule({ kind: 'unreadable', reason: `the earlier version ${fault}` });
}
