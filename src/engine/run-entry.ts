import { describeCondition } from '../contract/condition.js';
import type { Block, Condition } from '../contract/contract.js';
import { checkCount } from '../directives/count.js';
import { selectValues } from '../directives/logic/values.js';
import { follow, reachesField, recordField, reportObstacle } from '../directives/select.js';
import { Document } from '../documents/document.js';
import { evaluateCondition } from '../expressions/evaluate.js';
import { type Scope, scopeOfDocument, scopeOfElement, withLets } from '../expressions/scope.js';
import type { Expression } from '../expressions/syntax.js';
import { isEqual } from '../model/data.js';
import { withoutGlobs } from '../model/reads.js';
import { ListValue, UnreadableValue, type Value } from '../model/value.js';
import { Group } from './group.js';
import type { Observation } from './observation.js';
import { Recorder } from './recorder.js';
import { RecordSite, type Shared } from './site.js';
import type { Workspace } from './workspace.js';

export interface EntryResult {
  readonly observations: Observation[];
  /** The other files that an `each` ran the entry's rules on. */
  readonly walkedFiles: readonly string[];
}

/** Runs the block of one entry on one file or folder. Throws a LimitError. */
export function runEntry(block: Block, document: Document, workspace: Workspace): EntryResult {
  return new EntryRun(document, workspace).run(block);
}

class EntryRun {
  private readonly recorder: Recorder;
  private readonly atEnd: (() => void)[] = [];
  private readonly walkedFiles: string[] = [];

  constructor(
    private readonly document: Document,
    private readonly workspace: Workspace,
  ) {
    this.recorder = new Recorder(document, workspace.keepsSource);
  }

  run(block: Block): EntryResult {
    const { document } = this;
    const { place, rows, format } = document;
    const scope = scopeOfDocument(this.workspace, document);
    // A YAML file of one document is a row file that happens to be short.
    const whole = new Group([scope], place, place, format === 'yaml', undefined);
    this.runBlock(block, [rows ? this.groupOf(rows, undefined, scope, whole) : whole]);
    for (const run of this.atEnd) run();
    return { observations: this.recorder.finish(), walkedFiles: this.walkedFiles };
  }

  private runBlock(block: Block, outer: readonly Group[]): void {
    if (this.workspace.stage === 'write' && !block.mattersAtWrite) return;
    const groups: Group[] = [];
    const sites: RecordSite[] = [];
    for (const applying of this.groupsFor(block, outer)) {
      const named = applyLets(block, applying);
      const group = this.applyWhere(block, named);
      this.checkCount(block, group, named);
      groups.push(group);
      this.workspace.probe?.entered?.(block, group.scopes);
      if (block.directives.length > 0) this.sitesOf(block, group, sites);
    }
    if (groups.length === 0) return;
    for (const { rules, onlyPermits } of block.directives) {
      if (this.isMuted(block) && !onlyPermits) continue;
      for (const site of sites) for (const rule of rules) site.check(rule);
      this.workspace.corrections.undoAll();
    }
    for (const nested of block.blocks) this.runBlock(nested, groups);
  }

  // Plain loops, here and below: this runs for every block on every file, and flatMap and spreads are slow.
  private groupsFor(block: Block, outer: readonly Group[]): readonly Group[] {
    const { when, each } = block;
    if (!when && !each) return outer;
    const groups: Group[] = [];
    for (const group of outer) {
      const applying = when ? this.keep(block, group, (site) => holds(when, site), when) : group;
      if (when && applying.scopes.length === 0) continue;
      if (each) this.applyEach(block, each, applying, groups);
      else groups.push(applying);
    }
    return groups;
  }

  private isMuted({ stage }: Block): boolean {
    return stage === 'finish' && this.workspace.stage === 'write';
  }

  private sharedFor(block: Block, { anchor, hasPeers, condition, reads }: Group): Shared {
    const { recorder, atEnd } = this;
    const describe = condition && ((): string => describeCondition(condition));
    return {
      labels: block,
      condition: describe,
      reads,
      anchor,
      hasPeers,
      recorder,
      probe: this.workspace.probe,
      atEnd,
      isMuted: this.isMuted(block),
    };
  }

  /** Adds them to `sites`. */
  private sitesOf(block: Block, group: Group, sites: RecordSite[] = []): RecordSite[] {
    const shared = this.sharedFor(block, group);
    for (const scope of group.scopes) sites.push(new RecordSite(scope, shared));
    return sites;
  }

  private keep(block: Block, group: Group, test: (site: RecordSite) => boolean, condition = group.condition): Group {
    const kept = group.with([], condition);
    kept.reads = [group.reads];
    for (const site of this.sitesOf(block, group)) {
      const verdict = site.result(() => test(site));
      if (verdict) kept.scopes.push(site.scope);
      if (verdict === undefined) kept.unknown++;
      if (site.reads.length > 0) kept.reads.push(site.reads);
    }
    return kept;
  }

  /** Adds to `groups` one for each record. */
  private applyEach(block: Block, each: Expression, outer: Group, groups: Group[]): void {
    let previous: Value | undefined;
    for (const site of this.sitesOf(block, outer)) {
      const selection = site.result(() => selectValues(site, each));
      // Every row may give the same list, as in `each: $root`. One walk does, unless the rules can tell the rows apart.
      if (!selection || (selection.value === previous && !block.seesOuterRecord)) continue;
      const { value, failures } = selection;
      previous = value;
      const group = this.groupOf(Array.isArray(value.data) ? value.members() : [value], value, site.scope, outer);
      group.unknown += failures;
      group.reads = [outer.reads, withoutGlobs(site.reads)];
      group.listReads = site.reads;
      group.outer = site.scope;
      groups.push(group);
    }
  }

  private applyWhere(block: Block, group: Group): Group {
    const { where } = block;
    return where ? this.keep(block, group, ({ scope }) => evaluateCondition(where, scope)) : group;
  }

  private groupOf(elements: readonly Value[], list: Value | undefined, from: Scope, outer: Group): Group {
    const keys = list instanceof ListValue ? list.elementKeys : undefined;
    const scopes: Scope[] = [];
    let unknown = 0;
    elements.forEach((element, index) => {
      if (element instanceof UnreadableValue) unknown++;
      // `each` passes over null, but a null row is a record gone wrong.
      else if (element.data !== null || !list) {
        const file = Document.of(element);
        if (file && file.format !== 'folder' && this.recorder.accepts(file.place)) this.walkedFiles.push(file.path);
        scopes.push(scopeOfElement(from, element, { elements, index, key: keys?.[index] }, file));
      }
    });
    const place = list?.place && (!Document.of(list) || list === from.file.record) ? list.place : from.place;
    const anchor = [place, from.place].find((candidate) => this.recorder.accepts(candidate)) ?? outer.anchor;
    const group = new Group(scopes, place, anchor, true, outer.condition);
    group.unknown = unknown;
    group.reads = outer.reads;
    return group;
  }

  private checkCount(block: Block, group: Group, beforeWhere: Group): void {
    const { count, each, where } = block;
    if (!count || this.isMuted(block)) return;
    const { scopes: kept, unknown, place, outer } = group;
    const tally = { kept, unknown, place, outer, walked: beforeWhere.scopes };
    this.workspace.probe?.reached?.(block, tally);
    const violation = checkCount({ bounds: count, each, where }, tally);
    if (!violation) return;
    this.workspace.probe?.fired(block, violation);
    this.recorder.violation(
      { ...violation, reads: [group.reads, group.listReads ?? []] },
      this.sharedFor(block, group),
    );
  }
}

function applyLets({ lets }: Block, group: Group): Group {
  const owner = lets[0]?.owner;
  return owner ? group.with(group.scopes.map((scope) => withLets(scope, owner))) : group;
}

function holds(condition: Condition, site: RecordSite): boolean {
  if ('expression' in condition) return evaluateCondition(condition.expression, site.scope);
  return condition.fields.every(({ path, expected }) =>
    follow(recordField(site.scope), path).some((ending) => {
      if (ending.kind === 'wrong') reportObstacle(site, ending);
      return reachesField(ending) && expected.some((data) => isEqual(data, ending.value.data));
    }),
  );
}
