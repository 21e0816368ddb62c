import { settingsFormatOf } from '../formats/index.js';
import { jsonLocator } from '../formats/json/locate.js';
import { parseJson } from '../formats/json/read.js';
import { type Duplicate, emptyFile, type FieldLocator, ParseError } from '../formats/reader.js';
import { yamlFormat } from '../formats/yaml/index.js';
import { parseYaml } from '../formats/yaml/parse.js';
import { type Misreading, QUOTING_ADVICE, quotingAdviceFor, TRAP_MISTAKES } from '../formats/yaml/quoting.js';
import type { Data } from '../model/data.js';
import { DEFAULT_LIMITS } from '../model/limits.js';

/** A contract, a suite or an `expected.json`, parsed. */
export interface ParsedSettings {
  readonly data: Data;
  readonly locate: FieldLocator;
  readonly duplicates: readonly Duplicate[];
  /** Syntax that is valid, but that drops a part of what its author wrote. */
  readonly traps: readonly { readonly offset: number; readonly message: string }[];
  /** Advice for a mistake on a line that the parser may have misread. */
  adviceFor(line: string, misread: Misreading): string | undefined;
}

/** Reads YAML if the name says so, and otherwise JSON with comments. Throws a `ReadFailure`. */
export function parseSettings(path: string, text: string): ParsedSettings {
  if (settingsFormatOf(path) === yamlFormat) return parseYamlSettings(text);
  const parsed = parseJson(text, DEFAULT_LIMITS.depth, { relaxed: true });
  return { ...parsed, locate: jsonLocator(text), traps: [], adviceFor: () => undefined };
}

function parseYamlSettings(text: string): ParsedSettings {
  const { documents, traps } = parseYaml(text, DEFAULT_LIMITS.depth);
  const [document, second] = documents;
  const described = traps.map(({ kind, offset }) => ({ offset, message: TRAP_MISTAKES[kind] }));
  if (!document) throw emptyFile();
  if (document instanceof ParseError) {
    // A trap on the same line is the cause, and the better message.
    const trap = described.find(
      ({ offset }) => !text.slice(...[offset, document.offset].sort((a, b) => a - b)).includes('\n'),
    );
    throw trap
      ? new ParseError(trap.message, trap.offset)
      : new ParseError(`${document.message} (${QUOTING_ADVICE})`, document.offset);
  }
  if (second)
    throw new ParseError(
      'a contract is one YAML document',
      second instanceof ParseError ? second.offset : second.locate([]).start,
    );
  return { ...document, traps: described, adviceFor: quotingAdviceFor };
}
