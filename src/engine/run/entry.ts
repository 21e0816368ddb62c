import { describeCondition } from '../../contract/condition.js';
import { type Block, type Entry, NO_LABELS, rowTypesOf } from '../../contract/contract.js';
import type { RuleContext } from '../../directives/context.js';
import { checkCount } from '../../directives/count.js';
import type { CompiledDirective, Rule } from '../../directives/directive.js';
import { traitsOf } from '../../directives/index.js';
import { selectValues } from '../../directives/logic/values.js';
import { withCellTypes } from '../../documents/cells.js';
import { Document } from '../../documents/document.js';
import { opened } from '../../expressions/readable.js';
import { type Scope, scopeOfDocument, scopeOfElement } from '../../expressions/scope.js';
import type { Expression } from '../../expressions/syntax.js';
import type { TreeEntry } from '../../files/tree.js';
import { FORMATS } from '../../formats/index.js';
import { onlyProse, textFormat } from '../../formats/text.js';
import { withoutGlobs } from '../../model/reads.js';
import { WAITS_FOR_FINISH } from '../../model/skip.js';
import { ListValue, UnreadableValue, type Value } from '../../model/value.js';
import { listed } from '../../model/wording.js';
import { lineageOfFile } from '../earlier/lineage.js';
import { toRawFinding } from '../findings/raw-finding.js';
import { holds, isTrue } from './conditions.js';
import type { PartRun } from './earlier-parts.js';
import { passesFirstPass } from './first-pass.js';
import { applyKey, applyLets, elementsOfGone, Group, groupOfRows } from './group.js';
import { type BlockState, RecordContext } from './record-context.js';
import { type FindingSink, Recorder } from './recorder.js';
import { rulesOf } from './skip-list.js';
import type { Workspace } from './workspace.js';

/** Where the results of an entry go. */
export interface EntryOutput extends FindingSink {
  /** The other files that an `each` ran the entry's rules on. */
  readonly walkedFiles: Set<string>;
}

/** Runs the block of one entry on one file, part of a file, or folder. Throws a LimitError or NeedsWholeFile. */
export function runEntry(
  entry: Entry,
  document: Document,
  workspace: Workspace,
  output: EntryOutput,
  part?: PartRun,
): void {
  const { block } = entry;
  if (document.isReadable && !document.format.fields && !document.isFolder && isOnlyOnFields(block)) {
    const names = FORMATS.filter(({ fields }) => fields).map(({ name }) => name);
    const message = `this file is read as text, which has no fields; set "format" in its entry to ${listed(names, 'or')}`;
    const { place, path } = document;
    const finding = toRawFinding({ code: 'parse', place, message }, NO_LABELS, workspace.keepsSource);
    output.add([{ ...finding, disablesFile: true }]);
    output.skip(rulesOf(block), { kind: 'unreadable', reason: 'text has no fields', faultyFile: path }, path);
    return;
  }
  const { unreadableRecord } = document;
  if (unreadableRecord) output.skip(rulesOf(block), unreadableRecord.cause, document.path);
  if (workspace.stage === 'write')
    output.skip(
      rulesOf(block).filter(({ stage }) => stage === 'finish'),
      WAITS_FOR_FINISH,
      document.path,
    );
  if (!document.isReadable) return;
  workspace.spelling?.noteFile(block, document);
  if (!document.rows && !workspace.observer && passesFirstPass(block, scopeOfDocument(workspace, document))) return;
  const types = rowTypesOf(block, document);
  const nextRow = part?.nextRow && withCellTypes(part.nextRow, types);
  new EntryRun(entry, workspace.withTypes(document, types), workspace, output, part && { ...part, nextRow }).run();
}

/** Runs an entry's rules on losses, for a file or folder that only the earlier version has. */
export function runOnGone(entry: Entry, { path, kind }: TreeEntry, workspace: Workspace, output: EntryOutput): void {
  const { limits } = workspace;
  const standIn =
    kind === 'folder' ? Document.folder(path, limits) : new Document(path, textFormat, '', onlyProse(), limits);
  new EntryRun(entry, standIn, workspace, output, undefined).run(true);
}

function isOnlyOnFields({ each, directives, blocks }: Block): boolean {
  const hasRules = directives.length + blocks.length > 0;
  return !each && hasRules && directives.every(({ isOnFields }) => isOnFields) && blocks.every(isOnlyOnFields);
}

class EntryRun {
  private readonly recorder: Recorder;
  private readonly atEnd: (() => void)[] = [];

  constructor(
    private readonly entry: Entry,
    private readonly document: Document,
    private readonly workspace: Workspace,
    private readonly output: EntryOutput,
    private readonly part: PartRun | undefined,
  ) {
    this.recorder = new Recorder(document, workspace, output, part?.earlier.headerFindings);
  }

  run(isGone = false): void {
    const { document, entry } = this;
    const { place, rows, format } = document;
    const scope = scopeOfDocument(this.workspace, document);
    // In a format that can have rows, a single record counts as one row.
    const whole = new Group(isGone ? [] : [scope], place, place, format.rows !== 'never', undefined);
    const group = rows ? groupOfRows(document, scope, this.part) : whole;
    group.isOnlyForLosses = isGone;
    const lineage = entry.block.pairsRecords && lineageOfFile(entry, scope, group, this.workspace);
    this.runBlock(entry.block, [lineage ? group.pairedBy(lineage) : group]);
    for (const run of this.atEnd) run();
    if (this.part) this.part.earlier.lastRow = rows?.at(-1);
    this.recorder.finish();
  }

  private runBlock(block: Block, outer: readonly Group[]): void {
    if (this.workspace.stage !== 'write' || block.mattersAtWrite) this.runOnGroups(block, this.groupsFor(block, outer));
  }

  private runOnGroups(block: Block, all: readonly Group[]): void {
    const groups: Group[] = [];
    const contexts: RecordContext[] = [];
    for (const applying of all) {
      const named = applyLets(block, applying);
      const group = this.applyWhere(block, named);
      this.checkCount(block, group, named);
      groups.push(group);
      this.workspace.observer?.entered?.(block, group.scopes);
      if (block.directives.length > 0) this.contextsOf(block, group, contexts);
    }
    if (groups.length === 0) return;
    if (block.count || contexts.length > 0) this.recorder.hasRunRules = true;
    for (const directive of block.directives)
      if (!this.isMuted(block) || directive.onlyPermits) this.runDirective(directive, contexts, groups[0] as Group);
    if (block.checksLosses && !this.isMuted(block)) for (const group of groups) this.checkLosses(block, group);
    for (const nested of block.blocks) this.runBlock(nested, groups);
  }

  private checkLosses(block: Block, group: Group): void {
    const { lineage, outer = scopeOfDocument(this.workspace, this.document), anchor, reads, listReads = [] } = group;
    const blockState = { ...this.blockStateFor(block, group), reads: [reads, listReads] };
    const context = new RecordContext({ ...outer, place: anchor, pairing: outer.pairing ?? lineage }, blockState);
    for (const { rules } of block.directives)
      for (const rule of rules) if (rule.checkLosses && lineage) context.checkLosses(rule, lineage);
  }

  private runDirective(directive: CompiledDirective, contexts: readonly RecordContext[], first: Group): void {
    const { corrections } = this.workspace;
    const earlier = this.part?.earlier;
    if (earlier?.lastRow)
      earlier.restoreCorrections(
        directive,
        corrections,
        (first.part && first.scopes[0]?.walk?.elements[0]) ?? earlier.lastRow,
      );
    for (const rules of directive.passes) checkAll(rules, contexts);
    earlier?.keepCorrections(directive, corrections, this.document.rows?.at(-1) as Value);
    corrections.undoAll();
  }

  // Plain loops, here and below: this runs for every block on every file, and flatMap and spreads are slow.
  private groupsFor(block: Block, outer: readonly Group[]): readonly Group[] {
    const { when, each, key, cellTypes } = block;
    if (!when && !each && !key && cellTypes.length === 0) return outer;
    const groups: Group[] = [];
    for (const untyped of outer) {
      // `runEntry` has typed the rows for the outermost block.
      const typed =
        each || (block === this.entry.block && !this.document.format.hasOnlyText)
          ? untyped
          : untyped.withCellTypes(cellTypes);
      const group = each ? typed : applyKey(block, typed);
      const applying = when ? this.filterGroup(block, group, (...args) => holds(when, ...args), when) : group;
      if (when && appliesToNone(block, applying)) applying.isOnlyForLosses = true;
      if (applying.isOnlyForLosses && !block.checksLosses) continue;
      if (each) this.applyEach(block, each, applying, groups);
      else groups.push(applying);
    }
    return groups;
  }

  private isMuted({ stage }: Block): boolean {
    return stage === 'finish' && this.workspace.stage === 'write';
  }

  private blockStateFor(block: Block, { anchor, hasPeers, lineage, condition, reads, part }: Group): BlockState {
    const { recorder, atEnd } = this;
    const describe = condition && ((): string => describeCondition(condition));
    return {
      labels: block,
      condition: describe,
      reads,
      anchor,
      hasPeers,
      lineage,
      recorder,
      observer: this.workspace.observer,
      atEnd,
      isMuted: this.isMuted(block),
      memories: part?.earlier.memories,
    };
  }

  /** Adds a context for each of the group's records to `contexts`. */
  private contextsOf(block: Block, group: Group, contexts: RecordContext[] = []): RecordContext[] {
    const blockState = this.blockStateFor(block, group);
    for (const scope of group.scopes) contexts.push(new RecordContext(scope, blockState));
    return contexts;
  }

  private filterGroup(
    block: Block,
    group: Group,
    test: (scope: Scope, context?: RuleContext) => boolean,
    condition = group.condition,
  ): Group {
    const kept = group.with([], condition);
    kept.reads = [group.reads];
    kept.lineage = group.lineage?.filtered(test);
    for (const context of this.contextsOf(block, group)) {
      const verdict = context.result(() => test(context.scope, context));
      if (verdict) kept.scopes.push(context.scope);
      if (verdict === undefined) kept.unknown++;
      if (context.reads.length > 0) kept.reads.push(context.reads);
    }
    return kept;
  }

  /** Adds a group to `groups` for each record of `outer`. */
  private applyEach(block: Block, each: Expression, outer: Group, groups: Group[]): void {
    let previous: Value | undefined;
    for (const context of this.contextsOf(block, outer)) {
      const selection = context.result(() => selectValues(context, each));
      // Every row may give the same list, as in `each: $root`. The list is walked once, unless the rules read the outer
      // row.
      if (!selection || (selection.value === previous && !block.seesOuterRecord)) continue;
      const { value, failures } = selection;
      previous = value;
      const list = opened(value);
      const group = this.groupOf(block, list, context, outer);
      this.workspace.spelling?.noteElements(block, group.scopes);
      group.unknown += failures;
      group.reads = [outer.reads, withoutGlobs(context.reads)];
      group.listReads = context.reads;
      group.outer = context.scope;
      const lineage = outer.lineage?.ofElements(
        each,
        context.scope,
        group,
        Array.isArray(list.data),
        context.reads.length > 0,
      );
      groups.push(applyKey(block, (lineage ? group.pairedBy(lineage) : group).withCellTypes(block.cellTypes)));
    }
    // Last of all, since a record that is reported as gone accounts for its elements.
    if (block.checksLosses) this.atEnd.push(() => this.runOnGroups(block, [elementsOfGone(block, each, outer)]));
  }

  private applyWhere(block: Block, group: Group): Group {
    const { where } = block;
    return where ? this.filterGroup(block, group, (scope) => isTrue(where, scope)) : group;
  }

  /** The elements of a list, or a single value, without nulls. */
  private groupOf(block: Block, list: Value, { scope: from, reads }: RecordContext, outer: Group): Group {
    const elements = Array.isArray(list.data) ? list.members() : [list];
    const keys = list instanceof ListValue ? list.elementKeys : undefined;
    const place = list.place && (!Document.of(list) || list === from.file.record) ? list.place : from.place;
    const anchor = [place, from.place].find((candidate) => this.recorder.accepts(candidate)) ?? outer.anchor;
    const group = new Group([], place, anchor, true, outer.condition);
    elements.forEach((element, index) => {
      if (element instanceof UnreadableValue) {
        group.unknown++;
        // Under a rule such as `unique`, a change to any element concerns this element too.
        const comparesElements = rulesOf(block).some((rule) => traitsOf(rule).putsRowsInDoubt);
        this.recorder.skip(rulesOf(block), element.cause, element.place, [
          outer.reads,
          comparesElements ? reads : withoutGlobs(reads),
        ]);
      } else if (element.data !== null) {
        const file = Document.of(element);
        if (file && !file.isFolder && this.recorder.accepts(file.place)) this.output.walkedFiles.add(file.path);
        group.scopes.push(scopeOfElement(from, element, { elements, index, key: keys?.[index] }, file));
      }
    });
    return group;
  }

  private checkCount(block: Block, group: Group, beforeWhere: Group): void {
    const { count, each, where } = block;
    if (!count || this.isMuted(block) || group.isOnlyForLosses) return;
    const { scopes: kept, place, outer, part } = group;
    const tally = part?.earlier.tallyOf(block) ?? { kept: 0, unknown: 0 };
    tally.kept += kept.length;
    tally.unknown += group.unknown;
    if (part?.nextRow) return;
    const { unknown } = tally;
    this.workspace.observer?.reached?.(block, { kept, unknown, place, outer, walked: beforeWhere.scopes });
    const violation = checkCount({ bounds: count, each, where }, { length: tally.kept, unknown, place });
    if (!violation) return;
    this.workspace.observer?.fired(block, violation);
    this.recorder.violation(
      { ...violation, reads: [group.reads, group.listReads ?? []] },
      this.blockStateFor(block, group),
    );
  }
}

function checkAll(rules: readonly Rule[], contexts: readonly RecordContext[]): void {
  for (let record = 0; record < contexts.length; record++)
    for (let rule = 0; rule < rules.length; rule++) (contexts[record] as RecordContext).check(rules[rule] as Rule);
}

/** For a file that is read in parts, this keeps a count, and can be true only at the last part. */
function appliesToNone(block: Block, { scopes, part }: Group): boolean {
  if (!part) return scopes.length === 0;
  const tally = part.earlier.tallyOf(block);
  tally.applying += scopes.length;
  return tally.applying === 0 && !part.nextRow;
}
