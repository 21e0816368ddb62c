import type { Document } from '../documents/document.js';
import { type FormatName, formatOf } from '../documents/formats.js';
import { loadDocument, parseDocument } from '../documents/load.js';
import { writeDocument } from '../documents/write.js';
import { changesContent, type Mutant, withField, withSplices } from '../model/mutant.js';
import { patchedSource } from '../sources/patched.js';
import type { TreeEntry } from '../sources/tree.js';
import type { Observation } from './observation.js';
import type { Probe } from './probe.js';
import { runJob } from './run-job.js';
import { collectTargets, type Target } from './targets.js';
import type { Territory } from './territory.js';

interface Altered {
  readonly document: Document;
  /** Its record was replaced, so its text is out of date. */
  readonly hasNewData: boolean;
}

/** A root whose files are parsed once, and can be checked again and again with changes made in memory. */
export class Sample {
  private readonly documents = new Map<string, Document>();

  constructor(
    readonly territory: Territory,
    readonly today: string,
    private readonly original?: Sample,
    private readonly altered: ReadonlyMap<string, Altered> = new Map(),
  ) {}

  /** Every file and folder of the root that has rules. */
  get targets(): Target[] {
    const targets: Target[] = [];
    collectTargets(this.territory, { path: '', kind: 'folder' }, { target: (target) => targets.push(target) });
    return targets;
  }

  /** Undefined if there is no such file. */
  open(path: string): Document | undefined {
    const entry = this.territory.tree.find(path);
    return entry && entry.kind !== 'folder' ? this.load(entry, this.territory.formatFor(entry.path)) : undefined;
  }

  /** `opened` is told of each file that the rules read. */
  check(targets: readonly Target[], probe?: Probe, opened?: (path: string) => void): readonly Observation[] {
    const { territory, today } = this;
    const job = {
      territory,
      targets: new Map(targets.map((target) => [target.entry.path, target])),
      coversRoot: false,
    };
    const load = (entry: TreeEntry, format: FormatName | undefined): Document => {
      opened?.(entry.path);
      return this.load(entry, format);
    };
    const { observations } = runJob(job, { stage: 'finish', today, probe, load });
    // A rule that was cut short may have left its corrections in the data.
    if (observations.some(({ finding }) => finding.code === 'limit')) this.forget();
    return observations;
  }

  mutated(mutant: Mutant): Sample {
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
    const territory = mutant.every(changesContent)
      ? this.territory
      : this.territory.over(patchedSource(this.territory.tree, mutant));
    return new Sample(territory, this.today, this, altered);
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
    // With so few rows left it is another kind of file, as only its reader can tell.
    if (document.rows && document.rows.length < 2)
      return { document: this.parse(before, writeDocument(document)), hasNewData: false };
    return { document, hasNewData: true };
  }

  private parse({ path, format }: Document, text: string): Document {
    return parseDocument(path, text, format as FormatName, this.territory.contract.limits);
  }

  private hasNewData(path: string): boolean {
    return this.altered.get(path)?.hasNewData ?? this.original?.hasNewData(path) ?? false;
  }

  private load(entry: TreeEntry, format = formatOf(entry.path)): Document {
    const key = `${entry.path}\0${format}`;
    const document = this.documents.get(key) ?? this.loadAnew(entry, format);
    this.documents.set(key, document);
    return document;
  }

  private loadAnew(entry: TreeEntry, format: FormatName | undefined): Document {
    const { tree, contract } = this.territory;
    const { document, hasNewData } = this.altered.get(entry.path) ?? {};
    if (document && format && document.format !== format)
      return parseDocument(entry.path, hasNewData ? writeDocument(document) : document.text, format, contract.limits);
    const isOld = this.original?.territory.tree.find(entry.path)?.kind === entry.kind;
    return (
      document ??
      (isOld ? this.original?.load(entry, format) : undefined) ??
      loadDocument(tree, entry, contract.limits, format)
    );
  }

  private forget(): void {
    this.documents.clear();
    this.original?.forget();
  }
}
