import { parseEmbedded } from '../../documents/embedded.js';
import { jsonFormat } from '../../formats/json/index.js';
import { toText } from '../../model/json.js';
import { DerivedValue, ObjectValue, type Value } from '../../model/value.js';
import { saysPassed } from '../../prose/pass-claims.js';
import { messageOf } from '../../util/errors.js';
import { escapeRegex, everyMatchOf, patternRegex } from '../../util/regex.js';
import { RegexValue } from '../syntax.js';
import type { Builtin, BuiltinCall, Builtins } from './builtin.js';

/** The second argument as a regex. Text is read as a pattern. */
function regexArgument(call: BuiltinCall): RegExp {
  const value = call.value(1);
  if (value instanceof RegexValue) return value.regex;
  const source = call.text(1);
  try {
    return patternRegex(source);
  } catch (error) {
    throw call.failure(1, `${call.name(1)} is not a valid regex (${messageOf(error)})`);
  }
}

const checkPattern: Builtin['checkLiterals'] = ([, value]) => {
  if (typeof value?.data === 'string' && !(value instanceof RegexValue)) patternRegex(value.data);
};

/** The second argument as a global regex. Text is matched literally. */
function searchRegex(call: BuiltinCall): RegExp {
  const value = call.value(1);
  return everyMatchOf(value instanceof RegexValue ? value.regex : new RegExp(escapeRegex(call.text(1)), 'u'));
}

function split(call: BuiltinCall): Value {
  const [text, whole] = [call.text(0), call.value(0)];
  const parts: Value[] = [];
  let from = 0;
  for (const { 0: separator, index } of text.matchAll(searchRegex(call))) {
    if (separator === '' && (index === from || index === text.length)) continue;
    parts.push(whole.part(from, text.slice(from, index)));
    from = index + separator.length;
  }
  return call.listResult([...parts, whole.part(from, text.slice(from))]);
}

function replace(call: BuiltinCall): Value {
  const [text, replacement] = [call.text(0), call.text(2)];
  const usesGroups = call.value(1) instanceof RegexValue;
  return call.result(
    usesGroups ? text.replace(searchRegex(call), replacement) : text.replace(searchRegex(call), () => replacement),
  );
}

function captures(call: BuiltinCall): Value {
  const [text, whole] = [call.text(0), call.value(0)];
  const { source, flags } = regexArgument(call);
  const found = Array.from(text.matchAll(new RegExp(source, `${flags}gd`)), (match) => {
    const all = whole.part(match.index, match[0]);
    const group = (span: [number, number] | undefined, name?: string): Value =>
      span ? whole.part(span[0], text.slice(...span), name) : new DerivedValue(null, all.place);
    const named = match.indices?.groups;
    if (named)
      return ObjectValue.of(
        Object.entries(named).map(([name, span]) => [name, group(span, name)]),
        all.place,
      );
    return match.length > 1 ? group(match.indices?.[1]) : all;
  });
  return call.listResult(found);
}

function trim(call: BuiltinCall): Value {
  const text = call.text(0);
  return call.value(0).part(text.length - text.trimStart().length, text.trim());
}

function json(call: BuiltinCall): Value {
  const { place, environment } = call.frame.scope;
  call.text(0);
  return parseEmbedded(call.value(0), jsonFormat, call.value(0).place ?? place, environment.limits);
}

export const textFunctions: Builtins = {
  json: { takes: [1, 1], run: json },
  lower: { takes: [1, 1], run: (call) => call.result(call.text(0).toLowerCase()) },
  upper: { takes: [1, 1], run: (call) => call.result(call.text(0).toUpperCase()) },
  trim: { takes: [1, 1], run: trim },
  startsWith: { takes: [2, 2], run: (call) => call.result(call.text(0).startsWith(call.text(1))) },
  endsWith: { takes: [2, 2], run: (call) => call.result(call.text(0).endsWith(call.text(1))) },
  split: { takes: [2, 2], takesRegex: true, run: split },
  replace: { takes: [3, 3], takesRegex: true, run: replace },
  matches: {
    takes: [2, 2],
    takesRegex: true,
    checkLiterals: checkPattern,
    run: (call) => call.result(regexArgument(call).test(call.text(0))),
  },
  saysPassed: {
    takes: [1, 2],
    takesRegex: true,
    checkLiterals: checkPattern,
    run: (call) =>
      call.result(saysPassed(call.text(0), call.values.length > 1 ? regexArgument(call).source : undefined)),
  },
  captures: { takes: [2, 2], takesRegex: true, checkLiterals: checkPattern, run: captures },
  text: { takes: [1, 1], readsWholeValues: true, run: (call) => call.result(toText(call.value(0).data)) },
};
