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
import type { TextStyle } from '../terminal.js';
import type { RuleLog } from './rule-log.js';

type Line = readonly [depth: number, text: string];

const MAX_DETAILS = 8;

/** Shows each rule's result on the target, by entry and block. */
export function formatExplanation(
  contract: Contract,
  entries: readonly Entry[],
  ruleLog: RuleLog,
  document: Document,
  options: TextStyle & { readonly cwd: string },
): string {
  const colours = createColours(options.colour);
  const writer = new BlockWriter(ruleLog, colours);
  const paragraphs: Line[][] = entries.map(({ glob, block }) => {
    const { file, line } = contract.locate(block, block.keys);
    const location = `${displayPath(options.cwd, file)}:${line}`;
    return [
      [0, `${colours.bold(escapeControls(glob.text))} ${colours.dim(escapeControls(location))}`],
      ...(document.isReadable ? writer.linesOf(block, 1) : []),
    ];
  });
  if (entries.length === 0) paragraphs.push([[0, 'No entry applies to it: none matches it, or it is ignored.']]);
  const body = ifEvaluable(() => document.body);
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
    const { records, working, failures } = this.ruleLog.notesOn(block);
    const own = this.ruleLog.rules.filter(({ blocks }) => blocks.at(-1) === block);
    const condition = [
      when && `when ${describeCondition(when)}`,
      each && `each ${code(each.text)}`,
      where && `where ${code(where.text)}`,
    ]
      .filter(Boolean)
      .join(', ');
    const isSkipped = condition !== '' && records === 0;
    const outcome =
      failures.length > 0 && isSkipped
        ? ''
        : each || where
          ? `: ${plural(records, 'record')}`
          : isSkipped
            ? ': no, so it is skipped'
            : ': yes';
    const heading = condition + outcome + (isSkipped && id ? ` (rule ${cut(id)})` : '');
    const lead: Line[] = condition === '' ? [] : [[depth, isSkipped ? colours.dim(heading) : heading]];
    const inner = depth + lead.length;
    return [
      ...lead,
      ...detailLines(
        failures.map((reason) => colours.yellow(`? ${reason}`)),
        inner,
      ),
      ...detailLines(working, inner, MAX_DETAILS * block.lets.length),
      ...this.ruleLines(
        isSkipped
          ? own.filter(({ owner }) => owner === block && this.ruleLog.notesOn(own[0] as SingleRule).hadField)
          : own,
        inner,
      ),
      ...(isSkipped ? [] : block.blocks.flatMap((nested) => this.linesOf(nested, inner))),
    ];
  }

  /** Rules of one directive share a line if their results and details are the same. */
  private ruleLines(rules: readonly SingleRule[], depth: number): Line[] {
    const { colours } = this;
    const verdicts = rules.map((rule) => {
      const { violations, failures, working, hadField } = this.ruleLog.notesOn(rule);
      const foundNothing = rule.clause.showsAllWorking && working.length === 0;
      const whyUnchecked = hadField ? foundNothing && 'nothing to check' : 'absent or null, so not checked';
      const isWarning = rule.blocks.at(-1)?.severity === 'warning';
      const mark =
        violations.length > 0
          ? isWarning
            ? colours.yellow('!')
            : colours.red('✗')
          : failures.length > 0
            ? colours.yellow('?')
            : whyUnchecked
              ? colours.dim('-')
              : colours.green('✓');
      const note = whyUnchecked && violations.length + failures.length === 0 ? `: ${whyUnchecked}` : '';
      return {
        rule,
        mark,
        note,
        shown: [
          ...violations,
          ...failures,
          ...(violations.length + failures.length === 0 || rule.clause.showsAllWorking ? working : []),
        ],
      };
    });
    const groups = groupBy(verdicts, ({ rule, mark, shown }) => `${mark}${rule.clause.code}${shown.join()}`);
    return [...groups.values()].flatMap((group): Line[] => {
      const [{ rule, mark, note, shown }] = group;
      const targets = escapeControls(group.map((each) => each.rule.clause.target).join(', '));
      const notes = `${rule.id === null ? '' : ` (rule ${cut(rule.id)})`}${note}`;
      return [
        [depth, `${mark} ${rule.clause.code} ${targets}${colours.dim(notes)}`],
        ...detailLines(shown.map(escapeControls), depth + 2, rule.clause.showsAllWorking ? shown.length : undefined),
      ];
    });
  }
}

function detailLines(texts: readonly string[], depth: number, max = MAX_DETAILS): Line[] {
  const distinct = [...new Set(texts)];
  return [...distinct.slice(0, max), ...(distinct.length > max ? [`and ${distinct.length - max} more`] : [])].map(
    (text) => [depth, text],
  );
}
