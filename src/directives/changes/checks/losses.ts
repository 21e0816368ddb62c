// However many records or lines are lost together, they give one finding.

import { Document } from '../../../documents/document.js';
import { SectionValue } from '../../../documents/section-value.js';
import type { Value } from '../../../model/value.js';
import { listed, plural } from '../../../model/wording.js';
import { hashOf } from '../../../util/hash.js';
import type { Span } from '../../../util/lines.js';
import type { Lineage, RuleContext } from '../../context.js';
import { requireChangesJudged } from '../shared.js';

const MAX_NAMED = 5;

export interface Loss {
  /** The same in every version of the file. */
  readonly id: string;
  /** Tells whether two directives report the same loss. */
  readonly placeId: string;
  describe(): string;
}

interface LossWording {
  readonly noun: string;
  /** What became of the lost: "gone", "gone or changed". */
  readonly fate: string;
  readonly advice?: string;
  /** More may be lost than were found. */
  readonly isPartial?: boolean;
}

/** The losses that the run does not excuse, counted, with the first few kept for the message. */
export class Losses {
  private readonly ids: string[] = [];
  private readonly named: { readonly placeId: string; readonly name: string }[] = [];

  constructor(
    private readonly code: string,
    private readonly context: RuleContext,
  ) {}

  get count(): number {
    return this.ids.length;
  }

  add({ id, placeId, describe }: Loss): void {
    const { file, environment } = this.context.scope;
    const hash = hashOf(`${file.path}\0${this.code}\0${id}`);
    if (environment.inputs.excused?.has(hash)) return;
    if (this.ids.push(hash) <= MAX_NAMED) this.named.push({ placeId, name: describe() });
  }

  report({ noun, fate, advice = '', isPartial }: LossWording): void {
    const { code, context, count, named, ids } = this;
    const [first] = named;
    if (!first) return;
    const { place, file, environment } = context.scope;
    const names = [...named.map(({ name }) => name), ...(count > MAX_NAMED ? [`${count - MAX_NAMED} more`] : [])];
    const lost = `${isPartial ? 'at least ' : ''}${plural(count, noun)}`;
    const message = environment.tree.find(file.path)
      ? `${lost} ${count === 1 ? 'is' : 'are'} ${fate}: ${listed(names)}; ${advice}restore ${count === 1 ? 'it' : 'them'}`
      : `the ${file.isFolder ? 'folder' : 'file'} is gone${noun === 'file' ? '' : `, and with it ${lost}: ${listed(names)}`}; restore it`;
    const span = (): Span => place.span;
    context.report({ code, place: place.at({ id: `lost ${first.placeId}`, span }), message, lossIds: ids, covers: [] });
  }
}

export function reportGoneRecords(
  code: string,
  lineage: Lineage,
  context: RuleContext,
  counts: (record: Value) => boolean = () => true,
): void {
  if (lineage.isUnchanged) return;
  requireChangesJudged(context.scope);
  const gone = lineage.gone((cause) => context.skip(cause)).filter(({ earlier }) => counts(earlier.record));
  const losses = new Losses(code, context);
  for (const { id, name, earlier, markReported } of gone) {
    losses.add({ id, placeId: earlier.place.id, describe: () => name });
    markReported();
  }
  const [first] = gone;
  if (first)
    losses.report({ noun: nounFor(first.earlier.record), fate: first.isKnownByValue ? 'gone or changed' : 'gone' });
}

function nounFor(record: Value): string {
  if (record instanceof SectionValue) return 'section';
  return Document.of(record) ? 'file' : 'record';
}
