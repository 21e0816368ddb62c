import type { ContractRoot } from '../../contract/root.js';
import { type CellType, withTypedRows } from '../../documents/cells.js';
import { Document } from '../../documents/document.js';
import { type LargeFile, loadDocument, loadOrStream } from '../../documents/load.js';
import { UnreadText } from '../../documents/unread-text.js';
import { Corrections } from '../../expressions/corrections.js';
import type { Inputs } from '../../expressions/inputs.js';
import type { CachedResult, Environment, PlainResult } from '../../expressions/scope.js';
import type { Node } from '../../expressions/syntax.js';
import type { Tree, TreeEntry } from '../../files/tree.js';
import type { Format } from '../../formats/format.js';
import type { Stage } from '../../model/finding.js';
import type { Limits } from '../../model/limits.js';
import type { Problem } from '../../model/place.js';
import type { Reads } from '../../model/reads.js';
import { MemoryWatch } from '../../util/memory.js';
import type { RunObserver } from './observer.js';
import { KeyCollector } from './spelling.js';

export interface RunOptions {
  readonly inputs: Inputs;
  /** `finish` unless set. */
  readonly stage?: Stage | undefined;
  /** Keeps the source line of each finding, for a format that shows it. */
  readonly keepsSource?: boolean;
  /** Works out the edit for each finding whose right value is certain. */
  readonly findsFixes?: boolean | undefined;
  /** Looks for paths of the contract that no file has. Needs a check of a whole root. */
  readonly findsMisspelt?: boolean | undefined;
  readonly observer?: RunObserver;
  /** When the run must end, by `elapsedMs`. Targets not reached by then are skipped. */
  readonly deadline?: number | undefined;
  /** Raises the cap on findings, for a run that a part of them would mislead: one with a baseline, or one that fixes. */
  readonly needsAll?: boolean | undefined;
  /** Stands in for reading and parsing a file. */
  readonly load?: (entry: TreeEntry, format: Format | undefined) => Document;
}

// The document cache is large enough for the files of a folder to read each other, and does not grow with the run.
const MAX_DOCUMENTS = 32;
const MAX_CHARACTERS = 16_000_000;

function keyOf({ path }: TreeEntry, format: Format | undefined): string {
  return format ? `${path}\0${format.name}` : path;
}

/** The state of one contract's run: recent documents, remembered results, and the files that did not parse. */
export class Workspace implements Environment {
  readonly inputs: Inputs;
  readonly findsFixes: boolean;
  readonly stage: Stage;
  readonly keepsSource: boolean;
  readonly observer: RunObserver | undefined;
  readonly spelling: KeyCollector | undefined;
  readonly keepsValues: boolean;
  readonly limits: Limits;
  readonly tree: Tree;
  /** The documents with problems that were opened since the set was last cleared. */
  readonly withProblems = new Set<Document>();
  readonly problems = new Set<readonly Problem[]>();
  reads: Reads = [];
  readonly remembered = new Map<Node, CachedResult>();
  readonly plainResults = new Map<object, PlainResult>();
  corrections = new Corrections();
  memory = new MemoryWatch();
  private readonly recent = new Map<string, Document>();
  private readonly typed = new WeakMap<Document, Document>();
  private current: { readonly key: string; readonly document: Document } | undefined;
  private characters = 0;

  constructor(
    readonly contractRoot: ContractRoot,
    readonly options: RunOptions,
  ) {
    this.inputs = options.inputs;
    this.findsFixes = options.findsFixes === true;
    this.stage = options.stage ?? 'finish';
    this.keepsSource = options.keepsSource === true;
    this.observer = options.observer;
    this.spelling = options.findsMisspelt ? new KeyCollector() : undefined;
    this.keepsValues = options.observer?.reached !== undefined;
    this.limits = contractRoot.contract.limits;
    this.tree = contractRoot.tree;
  }

  formatFor({ path }: TreeEntry, chosen?: Format): Format {
    return this.contractRoot.formatFor(path, chosen);
  }

  governs(entry: TreeEntry): boolean {
    return this.contractRoot.governs(entry);
  }

  isLeftOut({ path }: TreeEntry): boolean {
    return this.contractRoot.isLeftOut(path);
  }

  /** Caches the target only if a rule also reads it, since cached documents slow the garbage collector. */
  openTarget(entry: TreeEntry, chosen?: Format): Document | LargeFile {
    if (entry.kind === 'folder') return Document.folder(entry.path, this.limits);
    const format = this.formatFor(entry, chosen);
    this.memory = new MemoryWatch();
    const key = keyOf(entry, format);
    const use = (document: Document): Document => {
      this.current = { key, document };
      if (document.problems.length > 0) this.withProblems.add(document);
      return this.attachProblemSink(document);
    };
    const known = this.recent.get(key) ?? this.loadedBefore(key, entry, format);
    // An observer keeps the records that it is shown, and must see all rows together.
    const opened = known ?? (this.observer ? loadDocument : loadOrStream)(this.tree, entry, this.limits, format);
    return opened instanceof Document ? use(opened) : { ...opened, whole: (reason) => use(opened.whole(reason)) };
  }

  open(entry: TreeEntry, chosen?: Format): Document {
    if (entry.kind === 'folder') return Document.folder(entry.path, this.limits);
    const format = this.formatFor(entry, chosen);
    const key = keyOf(entry, format);
    const known = this.recent.get(key);
    const document =
      known ??
      this.attachProblemSink(
        this.loadedBefore(key, entry, format) ?? loadDocument(this.tree, entry, this.limits, format),
      );
    if (document.problems.length > 0) this.withProblems.add(document);
    this.recent.delete(key);
    this.recent.set(key, document);
    if (!known) this.evictFor(document);
    if (!document.columns) return document;
    const typed = this.typed.get(document) ?? this.withTypes(document, this.contractRoot.cellTypesFor(entry.path));
    this.typed.set(document, typed);
    return typed;
  }

  withTypes(document: Document, types: readonly CellType[]): Document {
    return this.attachProblemSink(withTypedRows(document, types));
  }

  private attachProblemSink(document: Document): Document {
    document.problemSink = this.problems;
    return document;
  }

  openLazily(entry: TreeEntry): Document {
    const format = this.formatFor(entry);
    const hasNoFields = entry.kind === 'file' && !format.fields;
    return hasNoFields ? new UnreadText(entry.path, format, this.limits, () => this.open(entry)) : this.open(entry);
  }

  /** Drops all cached state, which a rule that was interrupted may have left half changed. */
  forget(): void {
    this.current = undefined;
    this.recent.clear();
    this.remembered.clear();
    this.plainResults.clear();
    this.problems.clear();
    this.characters = 0;
    this.corrections = new Corrections();
  }

  private loadedBefore(key: string, entry: TreeEntry, format: Format | undefined): Document | undefined {
    return this.current?.key === key ? this.current.document : this.options.load?.(entry, format);
  }

  private evictFor(added: Document): void {
    this.characters += added.text.length;
    for (const [key, oldest] of this.recent) {
      if (this.recent.size <= 2 || (this.recent.size <= MAX_DOCUMENTS && this.characters <= MAX_CHARACTERS)) return;
      this.recent.delete(key);
      this.characters -= oldest.text.length;
    }
  }
}
