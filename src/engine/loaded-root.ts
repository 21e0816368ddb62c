import type { ContractRoot } from '../contract/root.js';
import { collectTargets, type Target } from '../contract/targets.js';
import type { Document } from '../documents/document.js';
import { loadDocument, parseDocument } from '../documents/load.js';
import { writeDocument } from '../documents/write.js';
import type { Inputs } from '../expressions/inputs.js';
import { overlay } from '../files/overlay.js';
import { patchedSource } from '../files/patched.js';
import type { TreeEntry } from '../files/tree.js';
import type { Format } from '../formats/format.js';
import { formatOf } from '../formats/index.js';
import { type Finding, isError, sortedFindings } from '../model/finding.js';
import { changesContent, type Mutant, withField, withSplices } from '../model/mutant.js';
import type { Skip } from '../model/skip.js';
import { EMPTY_TRANSCRIPT } from '../model/transcript.js';
import { toFinding } from './findings/merge.js';
import type { RawFinding } from './findings/raw-finding.js';
import { planJob } from './plan/changes.js';
import { goneTargets } from './plan/gone.js';
import { jobOf } from './plan/plan.js';
import { type JobResult, requireAllListed, runJob, skipsOf } from './run/job.js';
import type { RunObserver } from './run/observer.js';
import type { RunOptions } from './run/workspace.js';

interface Altered {
  readonly document: Document;
  /** The document's data was replaced without rewriting its text, so the text is stale. */
  readonly hasNewData: boolean;
}

/** A root whose files are parsed once, and can be checked again and again with changes made in memory. */
export class LoadedRoot {
  private readonly documents = new Map<string, Document>();

  constructor(
    readonly contractRoot: ContractRoot,
    readonly inputs: Inputs,
    private readonly original?: LoadedRoot,
    private readonly altered: ReadonlyMap<string, Altered> = new Map(),
  ) {}

  /** Every file and folder of the root that has rules. */
  get targets(): Target[] {
    const targets: Target[] = [];
    collectTargets(this.contractRoot, { path: '', kind: 'folder' }, { target: (target) => targets.push(target) });
    return [...targets, ...this.goneAt('')];
  }

  /** The targets at and below the path that only the earlier version has. */
  goneAt(path: string): Target[] {
    return goneTargets(this.contractRoot, [path], this.inputs);
  }

  /** Undefined if there is no such file. */
  open(path: string): Document | undefined {
    const entry = this.contractRoot.tree.find(path);
    return entry && entry.kind !== 'folder' ? this.load(entry, this.contractRoot.formatFor(entry.path)) : undefined;
  }

  /** `onOpen` is called for each file that the rules read. */
  check(targets: readonly Target[], observer?: RunObserver, onOpen?: (path: string) => void): readonly RawFinding[] {
    return this.run(targets, observer, onOpen).rawFindings;
  }

  /** The findings on the whole root, with files named from the root. */
  findings(observer?: RunObserver): Finding[] {
    return sortedFindings(this.check(this.targets, observer).map((each) => toFinding(each, each.finding.file || '.')));
  }

  /** Files are named from the root. */
  errorsIn(targets: readonly Target[]): Finding[] {
    const { rawFindings } = requireAllListed(this.stream(targets));
    return sortedFindings(rawFindings.map((each) => toFinding(each, each.finding.file))).filter(isError);
  }

  /** Unlike `check`, this keeps no file in memory, and reads large ones in parts. */
  stream(targets: readonly Target[], options?: Pick<RunOptions, 'observer' | 'load'>): JobResult {
    return runJob(jobOf(this.contractRoot, targets), { ...options, inputs: this.inputs, needsAll: true });
  }

  /** The targets whose rules could notice a change to the file. */
  affectedBy(file: string): Target[] {
    const { targets } = planJob(this.contractRoot, [this.contractRoot.tree.absolute(file)], 'turn');
    return [...targets.values(), ...this.goneAt(file)];
  }

  /** A `LoadedRoot` for other rules or other files, with the same inputs. */
  with(contractRoot: ContractRoot): LoadedRoot {
    return new LoadedRoot(contractRoot, this.inputs);
  }

  /** The same files, as if each had been changed, and as if each were new. Their mutants keep that earlier version. */
  asChangedAndAsNew(): LoadedRoot[] {
    const { tree } = this.contractRoot;
    const hidden = Array.from(tree.list('').entries.values(), ({ path }) => [tree.absolute(path), undefined] as const);
    return [tree.source, overlay(tree.source, new Map(hidden))].map(
      (source) =>
        new LoadedRoot(this.contractRoot, { ...this.inputs, before: () => ({ source, isAllChanged: true }) }, this),
    );
  }

  /** The rules that give no verdict on the whole root. */
  skips(): Skip[] {
    return skipsOf(this.run(this.targets));
  }

  private run(targets: readonly Target[], observer?: RunObserver, onOpen?: (path: string) => void): JobResult {
    const load = (entry: TreeEntry, format: Format | undefined): Document => {
      onOpen?.(entry.path);
      return this.load(entry, format);
    };
    const result = requireAllListed(this.stream(targets, { observer, load }));
    // A rule that was cut short may have left its corrections in the data.
    if (result.rawFindings.some(({ finding }) => finding.code === 'limit')) this.forget();
    return result;
  }

  mutated(mutant: Mutant): LoadedRoot {
    const altered = new Map<string, Altered>();
    for (const file of new Set(mutant.filter(changesContent).map((patch) => patch.file))) {
      const document = this.open(file);
      if (document)
        altered.set(
          document.path,
          this.alter(
            document,
            mutant.filter((patch) => patch.file === file),
          ),
        );
    }
    const contractRoot = mutant.every(changesContent)
      ? this.contractRoot
      : this.contractRoot.withSource(patchedSource(this.contractRoot.tree, mutant));
    const isEmptied = this.inputs.transcript && mutant.some(({ kind }) => kind === 'empty transcript');
    const transcript = isEmptied ? EMPTY_TRANSCRIPT : this.inputs.transcript;
    // A mutant's earlier version is the unmutated sample.
    const before = this.original ? this.inputs.before : () => ({ source: this.contractRoot.tree.source });
    return new LoadedRoot(contractRoot, { ...this.inputs, transcript, before }, this, altered);
  }

  private alter(before: Document, patches: Mutant): Altered {
    const hadNewData = this.hasNewData(before.path);
    const splices = patches.filter((patch) => patch.kind === 'splice');
    const spliced = splices.length > 0 ? this.parse(before, withSplices(before.text, splices)) : before;
    let data = hadNewData ? before.data : spliced.data;
    for (const patch of patches)
      if ('keys' in patch) data = withField(data, patch.keys, patch.kind === 'set' ? patch.data : undefined);
    if (data === spliced.data) return { document: spliced, hasNewData: hadNewData };
    const document = spliced.withData(data);
    // With fewer than two rows, the file may read as a single record or as empty, so it is parsed again.
    // Cells are written out too, since they hold only text.
    if (document.columns || (document.rows && document.rows.length < 2))
      return { document: this.parse(before, writeDocument(document)), hasNewData: false };
    return { document, hasNewData: true };
  }

  private parse({ path, format }: Document, text: string): Document {
    return parseDocument(path, text, format, this.contractRoot.contract.limits);
  }

  private hasNewData(path: string): boolean {
    return this.altered.get(path)?.hasNewData ?? this.original?.hasNewData(path) ?? false;
  }

  private load(entry: TreeEntry, format = formatOf(entry.path)): Document {
    const key = `${entry.path}\0${format?.name}`;
    const document = this.documents.get(key) ?? this.loadUncached(entry, format);
    this.documents.set(key, document);
    return document;
  }

  private loadUncached(entry: TreeEntry, format: Format | undefined): Document {
    const { tree, contract } = this.contractRoot;
    const { document, hasNewData } = this.altered.get(entry.path) ?? {};
    if (document && format && document.format !== format)
      return parseDocument(entry.path, hasNewData ? writeDocument(document) : document.text, format, contract.limits);
    const isInOriginal = this.original?.contractRoot.tree.find(entry.path)?.kind === entry.kind;
    return (
      document ??
      (isInOriginal ? this.original?.load(entry, format) : undefined) ??
      loadDocument(tree, entry, contract.limits, format)
    );
  }

  private forget(): void {
    this.documents.clear();
    this.original?.forget();
  }
}
