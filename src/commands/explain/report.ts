import { describeCondition } from '../../contract/condition.js';
import type { Block, Contract, Entry } from '../../contract/contract.js';
import type { SingleRule } from '../../contract/single-rules.js';
import type { Document } from '../../documents/document.js';
import { ifEvaluable } from '../../expressions/unevaluable.js';
import { displayPath } from '../../files/paths.js';
import { code, cut, escapeControls, plural } from '../../model/wording.js';
import { headingOf } from '../../prose/section.js';
import { wordsIn } from '../../prose/words.js';
import { type Colours, createColours } from '../../report/colours.js';
import { wrap } from '../../report/layout.js';
import { groupBy } from '../../util/collections.js';
import type { RuleLog } from './rule-log.js';

/** A line, and how deep it stands. */
type Line = readonly [number, string];

const MAX_DETAILS = 8;

export interface ExplainOptions {
  readonly cwd: string;
  readonly colour: boolean;
  readonly width: number;
}

/** Entry by entry and block by block, what each rule made of the target. */
export function formatExplanation(
  contract: Contract,
  entries: readonly Entry[],
  ruleLog: RuleLog,
  document: Document | undefined,
  options: ExplainOptions,
): string {
  const colours = createColours(options.colour);
  const writer = new BlockWriter(ruleLog, colours);
  const paragraphs: Line[][] = entries.map(({ glob, block }) => {
    const { file, line } = contract.locate(block, block.keys);
    const location = `${displayPath(options.cwd, file)}:${line}`;
    return [
      [0, `${colours.bold(escapeControls(glob.text))} ${colours.dim(escapeControls(location))}`],
      ...(document?.isReadable === false ? [] : writer.linesOf(block, 1)),
    ];
  });
  if (entries.length === 0) paragraphs.push([[0, 'No entry applies to it: none matches it, or it is ignored.']]);
  const body = ifEvaluable(() => document?.body);
  if (body)
    paragraphs.push([
      [0, colours.bold('Words')],
      ...[body, ...body.inner].map(
        (section): Line => [
          1,
          `${String(wordsIn(section)).padStart(5)}  ${section.heading ? cut(headingOf(section)) : 'in all'}`,
        ],
      ),
    ]);
  const print = ([depth, text]: Line): string =>
    wrap(text, options.width - depth * 2 - 2)
      .map((part, index) => `${'  '.repeat(depth + Math.min(index, 1))}${part}\n`)
      .join('');
  return paragraphs.map((lines) => `${lines.map(print).join('')}\n`).join('');
}

class BlockWriter {
  constructor(
    private readonly ruleLog: RuleLog,
    private readonly colours: Colours,
  ) {}

  linesOf(block: Block, depth: number): Line[] {
    const { colours } = this;
    const { when, each, where, id } = block;
    const { records, working, failures } = this.ruleLog.on(block);
    const own = this.ruleLog.rules.filter(({ blocks }) => blocks.at(-1) === block);
    const gate = [
      when && `when ${describeCondition(when)}`,
      each && `each ${code(each.text)}`,
      where && `where ${code(where.text)}`,
    ]
      .filter(Boolean)
      .join(', ');
    const isSkipped = gate !== '' && records === 0;
    const outcome =
      failures.length > 0 && isSkipped
        ? ''
        : each || where
          ? `: ${plural(records, 'record')}`
          : isSkipped
            ? ': no, so it is skipped'
            : ': yes';
    const lead: Line[] =
      gate === ''
        ? []
        : [[depth, (isSkipped ? colours.dim : String)(gate + outcome + (isSkipped && id ? ` (rule ${cut(id)})` : ''))]];
    const inner = depth + lead.length;
    return [
      ...lead,
      ...details(
        failures.map((reason) => colours.yellow(`? ${reason}`)),
        inner,
      ),
      ...details(working, inner, MAX_DETAILS * block.lets.length),
      ...this.rulesLines(
        isSkipped ? own.filter(({ owner }) => owner === block && this.ruleLog.on(own[0] as SingleRule).hadField) : own,
        inner,
      ),
      ...(isSkipped ? [] : block.blocks.flatMap((nested) => this.linesOf(nested, inner))),
    ];
  }

  /** Rules of one directive that have nothing to show share a line. */
  private rulesLines(rules: readonly SingleRule[], depth: number): Line[] {
    const { colours } = this;
    const verdicts = rules.map((rule) => {
      const { complaints, failures, working, hadField } = this.ruleLog.on(rule);
      const isWarning = rule.blocks.at(-1)?.severity === 'warning';
      const mark =
        complaints.length > 0
          ? isWarning
            ? colours.yellow('!')
            : colours.red('✗')
          : failures.length > 0
            ? colours.yellow('?')
            : hadField
              ? colours.green('✓')
              : colours.dim('-');
      const isIdle = !hadField && complaints.length + failures.length === 0;
      return {
        rule,
        mark,
        isIdle,
        shown: [
          ...complaints,
          ...failures,
          ...(complaints.length + failures.length === 0 || rule.clause.listsAll ? working : []),
        ],
      };
    });
    const groups = groupBy(verdicts, ({ rule, mark, shown }) => `${mark}${rule.clause.code}${shown.join()}`);
    return [...groups.values()].flatMap((group): Line[] => {
      const [{ rule, mark, isIdle, shown }] = group;
      const targets = escapeControls(group.map((each) => each.rule.clause.target).join(', '));
      const notes = `${rule.id === null ? '' : ` (rule ${cut(rule.id)})`}${isIdle ? ': absent or null, so not checked' : ''}`;
      return [
        [depth, `${mark} ${rule.clause.code} ${targets}${colours.dim(notes)}`],
        ...details(shown.map(escapeControls), depth + 2, rule.clause.listsAll ? shown.length : undefined),
      ];
    });
  }
}

function details(texts: readonly string[], depth: number, most = MAX_DETAILS): Line[] {
  const distinct = [...new Set(texts)];
  return [...distinct.slice(0, most), ...(distinct.length > most ? [`and ${distinct.length - most} more`] : [])].map(
    (text) => [depth, text],
  );
}
