import { describeCondition } from '../contract/condition.js';
import type { Block, Condition } from '../contract/contract.js';
import { checkCount } from '../directives/count.js';
import { selectValues } from '../directives/logic/values.js';
import { follow, recordField, reportObstacle } from '../directives/select.js';
import { Document } from '../documents/document.js';
import { evaluateCondition } from '../expressions/evaluate.js';
import { type Scope, scopeOfDocument, scopeOfElement, withLets } from '../expressions/scope.js';
import type { Expression } from '../expressions/syntax.js';
import { isEqual } from '../model/data.js';
import type { Place } from '../model/place.js';
import { type Reads, withoutGlobs } from '../model/reads.js';
import { ListValue, UnreadableValue, type Value } from '../model/value.js';
import type { Observation } from './observation.js';
import { Recorder } from './recorder.js';
import { RecordSite, type Shared } from './site.js';
import type { Workspace } from './workspace.js';

/** The records that one run of an `each` gave. Blocks run on whole groups, which is what `unique` and `count` need. */
interface Group {
  readonly scopes: readonly Scope[];
  /** How many more might belong, had they parsed or been evaluable. */
  readonly unknown: number;
  /** Of the list that they came from. */
  readonly place: Place;
  readonly anchor: Place;
  readonly hasPeers: boolean;
  readonly condition: Condition | undefined;
  /** The files that decided which records it has. */
  readonly reads: Reads;
  /** With the globs of its `each`, which bear on the count but not on any one record. */
  readonly listReads?: Reads;
  /** The record on which the `each` was evaluated. */
  readonly outer?: Scope;
}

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
    const whole: Group = {
      scopes: [scope],
      unknown: 0,
      place,
      anchor: place,
      hasPeers: format === 'yaml',
      condition: undefined,
      reads: [],
    };
    this.runBlock(block, [rows ? this.groupOf(rows, undefined, scope, whole) : whole]);
    for (const run of this.atEnd) run();
    return { observations: this.recorder.finish(), walkedFiles: this.walkedFiles };
  }

  private runBlock(block: Block, outer: readonly Group[]): void {
    if (this.workspace.stage === 'write' && !block.mattersAtWrite) return;
    const { when, each } = block;
    const applying = when ? outer.flatMap((group) => this.applyWhen(block, when, group)) : outer;
    const walked = each ? applying.flatMap((group) => this.applyEach(block, each, group)) : applying;
    const named = walked.map((group) => applyLets(block, group));
    const groups = named.map((group) => this.applyWhere(block, group));
    if (groups.length === 0) return;
    const sites = groups.flatMap((group) => this.sitesOf(block, group));
    for (const [index, group] of groups.entries()) this.checkCount(block, group, named[index] as Group);
    for (const { rules, onlyPermits } of block.directives) {
      if (this.isMuted(block) && !onlyPermits) continue;
      for (const site of sites) for (const rule of rules) site.check(rule);
      this.workspace.corrections.undoAll();
    }
    for (const nested of block.blocks) this.runBlock(nested, groups);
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

  private sitesOf(block: Block, group: Group): RecordSite[] {
    const shared = this.sharedFor(block, group);
    return group.scopes.map((scope) => new RecordSite(scope, shared));
  }

  private keep(block: Block, group: Group, test: (site: RecordSite) => boolean): Group {
    const sites = this.sitesOf(block, group);
    const verdicts = sites.map((site) => site.result(() => test(site)));
    const unknown = group.unknown + verdicts.filter((verdict) => verdict === undefined).length;
    const reads = [group.reads, ...sites.map((site) => site.reads).filter((own) => own.length > 0)];
    return { ...group, unknown, reads, scopes: group.scopes.filter((_, index) => verdicts[index]) };
  }

  private applyWhen(block: Block, when: Condition, group: Group): Group[] {
    const kept = this.keep(block, group, (site) => holds(when, site));
    return kept.scopes.length > 0 ? [{ ...kept, condition: when }] : [];
  }

  private applyEach(block: Block, each: Expression, outer: Group): Group[] {
    let previous: Value | undefined;
    return this.sitesOf(block, outer).flatMap((site) => {
      const selection = site.result(() => selectValues(site, each));
      // Every row may give the same list, as in `each: $root`. One walk does, unless the rules can tell the rows apart.
      if (!selection || (selection.value === previous && !block.seesOuterRecord)) return [];
      const { value, failures } = selection;
      previous = value;
      const group = this.groupOf(Array.isArray(value.data) ? value.members() : [value], value, site.scope, outer);
      return {
        ...group,
        unknown: group.unknown + failures,
        reads: [outer.reads, withoutGlobs(site.reads)],
        listReads: site.reads,
        outer: site.scope,
      };
    });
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
    return { scopes, unknown, place, anchor, hasPeers: true, condition: outer.condition, reads: outer.reads };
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
  return owner ? { ...group, scopes: group.scopes.map((scope) => withLets(scope, owner)) } : group;
}

function holds(condition: Condition, site: RecordSite): boolean {
  if ('expression' in condition) return evaluateCondition(condition.expression, site.scope);
  return condition.fields.every(({ path, expected }) =>
    follow(recordField(site.scope), path).some((ending) => {
      if (ending.kind === 'wrong') reportObstacle(site, ending);
      const isThere = ending.kind === 'found' || (ending.kind === 'null' && ending.rest.length === 0);
      return isThere && expected.some((data) => isEqual(data, ending.value.data));
    }),
  );
}
