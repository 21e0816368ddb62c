// Data inside text: the JSON in a string, or the JSON or YAML in a fence.

import type { Format } from '../formats/format.js';
import { jsoncFormat, jsonFormat } from '../formats/json/index.js';
import { type FieldLocator, ParseError } from '../formats/reader.js';
import { yamlFormat } from '../formats/yaml/index.js';
import type { Data, Key } from '../model/data.js';
import { DEFAULT_LIMITS } from '../model/limits.js';
import type { Place, TextLocation } from '../model/place.js';
import { UnreadableValue, Value } from '../model/value.js';
import type { Span } from '../util/lines.js';

/** The location of embedded data. It locates each field in the text that the data came from. */
export class Embedding implements TextLocation {
  readonly id = 'data';

  constructor(
    readonly source: Value,
    readonly format: Format,
    readonly data: Data,
    readonly locate: FieldLocator,
  ) {}

  span(keys: readonly Key[]): Span {
    return this.source.spanInFile(this.locate(keys));
  }
}

/** Parses the data in a text. A parse error is noted as a problem, and rules that read the result are skipped. */
export function parseEmbedded(source: Value, format: Format, holder: Place, limits = DEFAULT_LIMITS): Value {
  try {
    const content = format.read(String(source.data), limits, '');
    const data = 'rows' in content ? content.rows.map(rowOrThrow) : content.data;
    return new Value(data, holder.at(new Embedding(source, format, data, content.locate)));
  } catch (error) {
    if (!(error instanceof ParseError)) throw error;
    const place = holder.at({
      id: 'unreadable',
      span: () => source.spanInFile({ start: error.offset, end: error.end }),
    });
    const message = `${holder.name} does not parse: ${rewordForText(error.message)}`;
    holder.origin.noteProblems([{ code: 'parse', message, place, value: String(source.data), causedBy: source.place }]);
    return new UnreadableValue(holder, {
      reason: `${holder.generalName} does not parse`,
      text: () => String(source.data),
    });
  }
}

/** Why the text is not JSON, or undefined if it is. */
export function whyNotJson(text: string): string | undefined {
  try {
    jsonFormat.read(text, DEFAULT_LIMITS, '');
    return undefined;
  } catch (error) {
    if (!(error instanceof ParseError)) throw error;
    return rewordForText(error.message);
  }
}

/** The data in a JSON or YAML fence, and otherwise null. A fence with no language is JSON if it starts like JSON. */
export function dataInFence(code: Value, lang: string, holder: Place): Value {
  const name = lang.toLowerCase() || (/^\s*[[{]\s*["[{]/.test(String(code.data)) ? 'json' : '');
  const format = [jsonFormat, jsoncFormat, yamlFormat].find(({ extensions }) => extensions.includes(name));
  return format ? parseEmbedded(code, format, holder) : new Value(null, holder);
}

function rowOrThrow(row: Data | ParseError): Data {
  if (row instanceof ParseError) throw row;
  return row;
}

function rewordForText(message: string): string {
  return message.replace(/^the file /, 'it ');
}
