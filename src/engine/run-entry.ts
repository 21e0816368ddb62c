import { describeCondition } from '../contract/condition.js';
import type { Block, Condition } from '../contract/contract.js';
import { NO_LABELS } from '../contract/contract.js';
import { checkCount } from '../directives/count.js';
import { selectValues } from '../directives/logic/values.js';
import { follow, reachesField, recordField, reportObstacle } from '../directives/select.js';
import { Document } from '../documents/document.js';
import { FORMATS } from '../documents/formats.js';
import { evaluateCondition } from '../expressions/evaluate.js';
import { type Scope, scopeOfDocument, scopeOfElement, withLets } from '../expressions/scope.js';
import type { Expression } from '../expressions/syntax.js';
import { isEqual } from '../model/data.js';
import { withoutGlobs } from '../model/reads.js';
import { ListValue, UnreadableValue, type Value } from '../model/value.js';
import { listed } from '../model/wording.js';
import { Group } from './group.js';
import type { RawFinding } from './raw-finding.js';
import { toRawFinding } from './raw-finding.js';
import { type BlockState, RecordContext } from './record-context.js';
import { Recorder } from './recorder.js';
import type { Workspace } from './workspace.js';

export interface EntryResult {
  readonly rawFindings: RawFinding[];
  /** The other files that an `each` ran the entry's rules on. */
  readonly walkedFiles: readonly string[];
}

/** Runs the block of one entry on one file or folder. Throws a LimitError. */
export function runEntry(block: Block, document: Document, workspace: Workspace): EntryResult {
  if (!document.format.fields && !document.isFolder && isOnlyOnFields(block)) {
    const message = `this file is read as text, which has no fields; set "format" in its entry to ${listed(
      FORMATS.filter(({ fields }) => fields).map(({ name }) => name),
      'or',
    )}`;
    return {
      rawFindings: [toRawFinding({ code: 'parse', place: document.place, message }, NO_LABELS, workspace.keepsSource)],
      walkedFiles: [],
    };
  }
  // The whole file is typed at once, so that `$root` is too.
  return new EntryRun(workspace.withTypes(document, block.each ? [] : block.cellTypes), workspace).run(block);
}

function isOnlyOnFields({ each, directives, blocks }: Block): boolean {
  const hasRules = directives.length + blocks.length > 0;
  return !each && hasRules && directives.every(({ isOnFields }) => isOnFields) && blocks.every(isOnlyOnFields);
}

class EntryRun {
  private readonly recorder: Recorder;
  private readonly atEnd: (() => void)[] = [];
  private readonly walkedFiles: string[] = [];

  constructor(
    private readonly document: Document,
    private readonly workspace: Workspace,
  ) {
    this.recorder = new Recorder(document, workspace);
  }

  run(block: Block): EntryResult {
    const { document } = this;
    const { place, rows, format } = document;
    const scope = scopeOfDocument(this.workspace, document);
    // In a format that can have rows, a single record counts as one row.
    const whole = new Group([scope], place, place, format.rows !== 'never', undefined);
    this.runBlock(block, [rows ? this.groupOf(rows, undefined, scope, whole) : whole]);
    for (const run of this.atEnd) run();
    return { rawFindings: this.recorder.finish(), walkedFiles: this.walkedFiles };
  }

  private runBlock(block: Block, outer: readonly Group[]): void {
    if (this.workspace.stage === 'write' && !block.mattersAtWrite) return;
    const groups: Group[] = [];
    const contexts: RecordContext[] = [];
    for (const applying of this.groupsFor(block, outer)) {
      const named = applyLets(block, applying);
      const group = this.applyWhere(block, named);
      this.checkCount(block, group, named);
      groups.push(group);
      this.workspace.observer?.entered?.(block, group.scopes);
      if (block.directives.length > 0) this.contextsOf(block, group, contexts);
    }
    if (groups.length === 0) return;
    for (const { passes, onlyPermits } of block.directives) {
      if (this.isMuted(block) && !onlyPermits) continue;
      for (const rules of passes) for (const context of contexts) for (const rule of rules) context.check(rule);
      this.workspace.corrections.undoAll();
    }
    for (const nested of block.blocks) this.runBlock(nested, groups);
  }

  // Plain loops, here and below: this runs for every block on every file, and flatMap and spreads are slow.
  private groupsFor(block: Block, outer: readonly Group[]): readonly Group[] {
    const { when, each, cellTypes } = block;
    if (!when && !each && cellTypes.length === 0) return outer;
    const groups: Group[] = [];
    for (const untyped of outer) {
      const group = each ? untyped : untyped.withCellTypes(cellTypes);
      const applying = when ? this.keep(block, group, (context) => holds(when, context), when) : group;
      if (when && applying.scopes.length === 0) continue;
      if (each) this.applyEach(block, each, applying, groups);
      else groups.push(applying);
    }
    return groups;
  }

  private isMuted({ stage }: Block): boolean {
    return stage === 'finish' && this.workspace.stage === 'write';
  }

  private blockStateFor(block: Block, { anchor, hasPeers, condition, reads }: Group): BlockState {
    const { recorder, atEnd } = this;
    const describe = condition && ((): string => describeCondition(condition));
    return {
      labels: block,
      condition: describe,
      reads,
      anchor,
      hasPeers,
      recorder,
      skipped: this.workspace.skipped,
      observer: this.workspace.observer,
      atEnd,
      isMuted: this.isMuted(block),
    };
  }

  /** Adds them to `sites`. */
  private contextsOf(block: Block, group: Group, contexts: RecordContext[] = []): RecordContext[] {
    const blockState = this.blockStateFor(block, group);
    for (const scope of group.scopes) contexts.push(new RecordContext(scope, blockState));
    return contexts;
  }

  private keep(
    block: Block,
    group: Group,
    test: (context: RecordContext) => boolean,
    condition = group.condition,
  ): Group {
    const kept = group.with([], condition);
    kept.reads = [group.reads];
    for (const context of this.contextsOf(block, group)) {
      const verdict = context.result(() => test(context));
      if (verdict) kept.scopes.push(context.scope);
      if (verdict === undefined) kept.unknown++;
      if (context.reads.length > 0) kept.reads.push(context.reads);
    }
    return kept;
  }

  /** Adds to `groups` one for each record. */
  private applyEach(block: Block, each: Expression, outer: Group, groups: Group[]): void {
    let previous: Value | undefined;
    for (const context of this.contextsOf(block, outer)) {
      const selection = context.result(() => selectValues(context, each));
      // Every row may give the same list, as in `each: $root`. It is walked once, unless the rules read the outer row.
      if (!selection || (selection.value === previous && !block.seesOuterRecord)) continue;
      const { value, failures } = selection;
      previous = value;
      const group = this.groupOf(Array.isArray(value.data) ? value.members() : [value], value, context.scope, outer);
      group.unknown += failures;
      group.reads = [outer.reads, withoutGlobs(context.reads)];
      group.listReads = context.reads;
      group.outer = context.scope;
      groups.push(group.withCellTypes(block.cellTypes));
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
      // `each` skips nulls, but a null row is checked, since it is a faulty record.
      else if (element.data !== null || !list) {
        const file = Document.of(element);
        if (file && !file.isFolder && this.recorder.accepts(file.place)) this.walkedFiles.push(file.path);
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
    const counted = { kept, unknown, place, outer, walked: beforeWhere.scopes };
    this.workspace.observer?.reached?.(block, counted);
    const violation = checkCount({ bounds: count, each, where }, counted);
    if (!violation) return;
    this.workspace.observer?.fired(block, violation);
    this.recorder.violation(
      { ...violation, reads: [group.reads, group.listReads ?? []] },
      this.blockStateFor(block, group),
    );
  }
}

function applyLets({ lets }: Block, group: Group): Group {
  const owner = lets[0]?.owner;
  return owner ? group.with(group.scopes.map((scope) => withLets(scope, owner))) : group;
}

function holds(condition: Condition, context: RecordContext): boolean {
  if ('expression' in condition) return evaluateCondition(condition.expression, context.scope);
  return condition.fields.every(({ path, expected }) =>
    follow(recordField(context.scope), path).some((result) => {
      if (result.kind === 'wrong') reportObstacle(context, result);
      return reachesField(result) && expected.some((data) => isEqual(data, result.value.data));
    }),
  );
}
