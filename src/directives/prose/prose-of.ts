import { Document } from '../../documents/document.js';
import { asSection } from '../../documents/section-value.js';
import type { Scope } from '../../expressions/scope.js';
import { bodyOf } from '../../expressions/specials.js';
import { Unevaluable } from '../../expressions/unevaluable.js';
import type { Value } from '../../model/value.js';
import { describe } from '../../model/wording.js';
import type { Section } from '../../prose/section.js';

/** Lets the rules of a block share one parse of a text field. */
const parsed = new WeakMap<Value, Section>();

/** What a prose directive applies to: the file's body, a section, or a text read as Markdown. */
export function proseOf({ record, place, environment }: Scope): Section {
  const document = Document.of(record);
  const section = document?.body ?? parsed.get(record) ?? asSection(record, place, environment.limits.depth);
  if (section && !document) parsed.set(record, section);
  if (section) return section;
  if (document) return bodyOf(document);
  throw new Unevaluable(`${place.name} is ${describe(record.data)}, but rules on prose need text or a section`, {
    place,
  });
}
