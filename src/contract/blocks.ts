import type { CompileContext, CompiledDirective, Directive } from '../directives/directive.js';
import { oneLine } from '../directives/forms.js';
import type { SchemaCompiler } from '../directives/shape/schema/compile.js';
import type { Expression, Names, Usage } from '../expressions/syntax.js';
import { textAt } from '../model/data.js';
import type { Path } from '../model/path.js';
import type { Value } from '../model/value.js';
import { show } from '../model/wording.js';
import type { Setting } from '../settings/setting.js';
import type { Glob } from '../util/glob.js';
import { suggestName } from '../util/nearest.js';
import { BLOCK, type BlockUse, directivesIn, noteMisplacedKeys } from './block-keys.js';
import { type Block, type Labels, NO_LABELS } from './contract.js';
import { readLets } from './lets.js';
import { READING } from './reading.js';
import type { Severities } from './severities.js';
import { type TranscriptUse, transcriptUseOf } from './transcript-use.js';

/** What a block inherits from its parent block. */
interface Inherited extends BlockUse, Pick<CompileContext, 'names' | 'entryContains'> {
  readonly labels: Labels;
  readonly entryKeys: Set<string>;
  /** The chain of `use` names that led to the block, to detect cycles. */
  readonly trail: readonly string[];
}

/** A named block is compiled again for each use, since each use has its own `let` names and labels. */
export class BlockCompiler {
  readonly topNames: Names;
  private readonly named: ReadonlyMap<string, Setting>;
  private readonly used = new Set<string>();
  private readonly expressions: Expression[] = [];
  private readonly usage: Usage = {
    parents: 0,
    befores: 0,
    commands: [],
    expressions: this.expressions,
  };

  constructor(
    constants: ReadonlyMap<string, Value>,
    blocks: readonly Setting[],
    private readonly schemas: SchemaCompiler,
    private readonly severities: Severities,
  ) {
    this.topNames = { constants, lets: new Map(), usage: this.usage };
    this.named = new Map(blocks.map((block) => [block.key, block]));
  }

  compile(setting: Setting, use: BlockUse): Block {
    const mistakesBefore = setting.mistakes.length;
    const names = {
      ...this.topNames,
      hasTool: use.kind === 'tool' || use.kind === 'named',
      decimal: READING.member(setting, 'decimal'),
    };
    const trail = use.kind === 'named' ? [setting.key] : [];
    const entryContains: Glob[] = [];
    const block = this.read(
      setting,
      { ...use, names, trail, labels: NO_LABELS, entryKeys: new Set(), entryContains },
      new Set(),
      true,
    );
    if (block.pairsRecords && (use.kind === 'tool' || use.kind === 'answer'))
      setting.note(
        `${use.kind === 'tool' ? 'a call' : 'an answer'} has no earlier version; "key", $before and the rules on changes belong in "files" or "folders"`,
      );
    const needsNoRule = use.kind === 'named' || hasReadingKeys(setting, use);
    if (setting.mistakes.length === mistakesBefore && !needsNoRule && !canFail(block)) noteChecksNothing(setting);
    return this.severities.prune(block);
  }

  /** What the blocks compiled so far read of the transcript. Undefined if nothing. */
  get transcriptUse(): TranscriptUse | undefined {
    return transcriptUseOf(this.expressions, this.usage.commands ?? []);
  }

  /** Finds the mistakes in the named blocks that nothing uses. */
  checkUnused(): void {
    for (const [name, setting] of this.named) {
      if (!this.used.has(name)) setting.attempt(() => this.compile(setting, { kind: 'named', mayBeRow: true }));
    }
  }

  /** Compiles one block, and adds the record keys that the block names to `blockKeys`. */
  private read(setting: Setting, outer: Inherited, blockKeys: Set<string>, isOutermost = false): Block {
    const mistakesBefore = setting.mistakes.length;
    const { parents: parentsBefore, befores } = this.usage;
    const used = directivesIn(setting);
    const mayBeRow = outer.mayBeRow || setting.get('each') !== undefined;
    noteMisplacedKeys(setting, used, outer, isOutermost);
    const letOwner = {};
    const expressionsBefore = this.expressions.length;
    const names = setting.optional('let', (lets) => readLets(lets, outer.names, letOwner)) ?? outer.names;
    const inner: Inherited = { ...outer, names, mayBeRow, labels: readLabels(setting, outer.labels, this.severities) };
    const directives = this.readDirectives(setting, used, inner, blockKeys);
    const expressions = this.expressions.slice(expressionsBefore);
    const blocks = this.readNested(setting, inner, blockKeys);
    const block: Block = {
      ...inner.labels,
      file: setting.file,
      keys: setting.keys,
      description: readDescription(setting),
      when: BLOCK.member(setting, 'when', outer),
      each: BLOCK.member(setting, 'each', outer),
      where: BLOCK.member(setting, 'where', inner),
      count: BLOCK.member(setting, 'count'),
      lets: [...names.lets.values()].filter(({ owner }) => owner === letOwner),
      seesOuterRecord: this.usage.parents > parentsBefore || outer.names.lets.size > 0,
      directives,
      key: directives.find(({ pairsBy }) => pairsBy)?.pairsBy,
      expressions,
      blocks,
      cellTypes: directives.flatMap(({ cellTypes }) => cellTypes),
      format: isOutermost ? READING.member(setting, 'format') : undefined,
      asks: BLOCK.member(setting, 'ask') === true,
      decimal: isOutermost ? names.decimal : undefined,
      mattersAtWrite:
        inner.labels.stage === 'write' ||
        directives.some(({ onlyPermits }) => onlyPermits) ||
        blocks.some((nested) => nested.mattersAtWrite),
      pairsRecords:
        this.usage.befores > befores ||
        directives.some(({ isOnChanges }) => isOnChanges) ||
        blocks.some((nested) => nested.pairsRecords),
      checksLosses:
        directives.some(({ rules }) => rules[0]?.checkLosses) || blocks.some((nested) => nested.checksLosses),
    };
    const checksNothing = directives.length + blocks.length === 0 && !block.count && !hasReadingKeys(setting, outer);
    if (checksNothing && setting.mistakes.length === mistakesBefore) noteChecksNothing(setting);
    return block;
  }

  private readDirectives(
    setting: Setting,
    used: readonly Directive[],
    inherited: Inherited,
    blockKeys: Set<string>,
  ): CompiledDirective[] {
    const { names, entryKeys, entryContains } = inherited;
    const compileContext: CompileContext = {
      block: setting,
      schemas: this.schemas,
      names,
      blockKeys,
      nullablePaths: new Set(),
      entryKeys,
      entryContains,
    };
    const compiled: CompiledDirective[] = [];
    for (const directive of used) {
      const own = setting.optional(directive.key, (value) => directive.compile(value, compileContext));
      if (!own || own.rules.length === 0) continue;
      for (const { fields } of own.rules) collectKeys(fields, blockKeys, entryKeys);
      compiled.push(own);
    }
    return compiled;
  }

  private readNested(setting: Setting, inherited: Inherited, blockKeys: Set<string>): Block[] {
    const readConditional = (nested: Setting): Block => {
      const nestedKeys = new Set<string>();
      const block = this.read(nested, inherited, nestedKeys);
      if (!nested.get('when')) nested.note('a block in "conditional" needs "when"; without one, it belongs in "rules"');
      if (block.when && 'fields' in block.when)
        collectKeys(
          block.when.fields.map(({ path }) => path),
          blockKeys,
          inherited.entryKeys,
        );
      if (!block.each) for (const key of nestedKeys) blockKeys.add(key);
      return block;
    };
    return [
      ...BLOCK.member(setting, 'conditional').map((nested) => nested.attempt(readConditional)),
      ...BLOCK.member(setting, 'use').map((name) => name.attempt(() => this.readUsed(name, inherited))),
      ...BLOCK.member(setting, 'rules').map((nested) => nested.attempt(() => this.read(nested, inherited, new Set()))),
    ].filter((block) => block !== undefined);
  }

  private readUsed(setting: Setting, inherited: Inherited): Block {
    const name = setting.text('the name of a block');
    const named =
      this.named.get(name) ??
      setting.refuse(`unknown block ${show(name)}; ${suggestName(name, [...this.named.keys()])}`);
    const trail = [...inherited.trail, name];
    if (inherited.trail.includes(name))
      setting.refuse(`these blocks use each other in a cycle: ${trail.slice(trail.indexOf(name)).join(' → ')}`);
    this.used.add(name);
    return this.read(named, { ...inherited, trail }, new Set());
  }
}

/** A `description` may be any value, and is ignored unless it is text. */
function readDescription(setting: Setting): string | undefined {
  const text = textAt(setting.data, 'description')?.trim();
  return text ? oneLine(text) : undefined;
}

function readLabels(setting: Setting, outer: Labels, severities: Severities): Labels {
  const id = BLOCK.member(setting, 'id') ?? outer.id;
  const severity = BLOCK.member(setting, 'severity');
  return {
    id,
    hint: BLOCK.member(setting, 'hint') ?? outer.hint,
    severity: severities.lookUp(id) ?? severity ?? outer.severity,
    stage: BLOCK.member(setting, 'stage') ?? outer.stage,
  };
}

function collectKeys(paths: readonly Path[], blockKeys: Set<string>, entryKeys: Set<string>): void {
  for (const path of paths) {
    if (typeof path[0] === 'string') blockKeys.add(path[0]);
    for (const step of path) if (typeof step === 'string') entryKeys.add(step);
  }
}

/** An entry that says how to read its files needs no rule, since other rules may read those files. */
function hasReadingKeys(setting: Setting, { kind }: BlockUse): boolean {
  return (kind === 'file' ? READING.names : ['format']).some((key) => setting.get(key));
}

function canFail({ count, directives, blocks }: Block): boolean {
  return count !== undefined || directives.some(({ onlyPermits }) => !onlyPermits) || blocks.some(canFail);
}

function noteChecksNothing(setting: Setting): void {
  setting.note('this block checks nothing; give it a directive such as "required" or "assert"');
}
