import { Document } from '../../documents/document.js';
import { ExcerptValue } from '../../documents/part-values.js';
import { asSection, SectionValue } from '../../documents/section-value.js';
import { AbsentValue, ListValue, ObjectValue, type Value } from '../../model/value.js';
import type { Section } from '../../prose/section.js';
import { Title } from '../../prose/title.js';
import { wordsIn } from '../../prose/words.js';
import { messageOf } from '../../util/errors.js';
import { bodyOf } from '../specials.js';
import { RegexValue } from '../syntax.js';
import { Unevaluable } from '../unevaluable.js';
import type { Builtin, BuiltinCall, Builtins } from './builtin.js';

/** The first argument as prose: a section, text read as Markdown, or the body of a file. */
function proseArgument(call: BuiltinCall): Section {
  const { place, environment } = call.frame.scope;
  const document = Document.of(call.value(0));
  const section = asSection(call.value(0), place, environment.limits.depth) ?? (document && bodyOf(document));
  if (!section) throw call.wrongType(0, 'a section or text');
  return section;
}

function holderOf(call: BuiltinCall): Section {
  if (call.isGiven(1)) return proseArgument(call);
  const { record, file } = call.frame.scope;
  return record instanceof SectionValue ? record.section : bodyOf(file);
}

function titleOf(call: BuiltinCall): Title {
  const index = call.values.length - 1;
  const value = call.value(index);
  const written = value instanceof RegexValue ? value.regex : call.text(index);
  try {
    return new Title(written);
  } catch (error) {
    throw call.failure(index, `${call.name(index)} is not a valid regex (${messageOf(error)})`);
  }
}

const checkTitle: Builtin['checkLiterals'] = (values) => {
  const title = values.at(-1);
  if (typeof title?.data === 'string' && !(title instanceof RegexValue)) new Title(title.data);
};

function section(call: BuiltinCall): Value {
  const [holder, title] = [holderOf(call), titleOf(call)];
  const [match] = title.find(holder);
  if (match) return new SectionValue(match.section);
  const place = title.missingFrom(holder);
  if (call.soft) return new AbsentValue(place);
  throw new Unevaluable(`${place.name} is missing${holder.heading ? ` from ${holder.place.name}` : ''}`, { place });
}

function sections(call: BuiltinCall): Value {
  const holder = holderOf(call);
  return new ListValue(
    titleOf(call)
      .findAll(holder)
      .map((match) => new SectionValue(match.section)),
    holder.place,
  );
}

/** The first argument, if that is a table cell, a field or a list item. */
function excerptArgument(call: BuiltinCall): ExcerptValue | undefined {
  const value = call.value(0);
  const text = value instanceof ObjectValue ? value.member('text') : value;
  return text instanceof ExcerptValue ? text : undefined;
}

/** The Markdown source of a section or an excerpt. Any other text is returned unchanged. */
function raw(call: BuiltinCall): Value {
  const value = call.value(0);
  const source = value instanceof SectionValue ? value.member('raw') : excerptArgument(call)?.raw;
  if (!source && typeof value.data !== 'string') throw call.wrongType(0, 'a cell, a field, an item or a section');
  return source ?? value;
}

export const proseFunctions: Builtins = {
  raw: { takes: [1, 1], run: raw },
  links: {
    takes: [1, 1],
    run: (call) => excerptArgument(call)?.links ?? (new SectionValue(proseArgument(call)).member('links') as Value),
  },
  section: { takes: [1, 2], alsoReads: 'record', takesRegex: true, checkLiterals: checkTitle, run: section },
  sections: { takes: [1, 2], alsoReads: 'record', takesRegex: true, checkLiterals: checkTitle, run: sections },
  words: { takes: [1, 1], run: (call) => call.result(wordsIn(proseArgument(call))) },
};
