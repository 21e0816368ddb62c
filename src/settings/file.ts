import type { CodeCache } from '../cache/code-cache.js';
import { type FileSource, targetKind } from '../files/source.js';
import { whyUnreadable } from '../files/tree.js';
import { decode, EncodingError } from '../formats/decode.js';
import { describeDuplicate, isReadFailure, ParseError } from '../formats/reader.js';
import { compareText, type Data, isEqual, type Key } from '../model/data.js';
import { toJson, tryParseJson } from '../model/json.js';
import { hashOf } from '../util/hash.js';
import { Lines, type Position } from '../util/lines.js';
import { ContractError, type Mistake } from './error.js';
import { type ParsedSettings, parseSettings } from './parse.js';
import type { SettingMistake } from './setting.js';

const MAX_FILE_BYTES = 128 * 1024 * 1024;

interface SettingsFileOptions {
  /** What messages call a file that is not a contract. */
  readonly label?: string;
  /** Keeps the parsed data, so that a hook need not load the YAML parser for its contract. */
  readonly cache?: CodeCache | undefined;
}

/** A parsed contract or other settings file, which can give the line of any mistake. */
export class SettingsFile {
  readonly bytes: Buffer;
  readonly data: Data;
  private knownParsed: ParsedSettings | undefined;
  private lines = new Lines('');
  /** Mistakes found while parsing that did not stop the parse. */
  private readonly mistakes: Mistake[] = [];
  private readonly trapLines = new Set<number>();
  private readonly label: string | undefined;

  /** Throws a ContractError if the file does not parse. `name` is what messages call the file. */
  constructor(
    source: FileSource,
    readonly path: string,
    readonly name: string,
    { label, cache }: SettingsFileOptions = {},
  ) {
    this.label = label;
    try {
      this.bytes = readBytes(source, path);
      this.lines = new Lines(decode(this.bytes));
      const cached = cache?.read(`data-${hashOf(path)}`, this.bytes);
      this.data = cached ? (JSON.parse(String(cached)) as Data) : this.parse(cache);
    } catch (error) {
      if (!isReadFailure(error)) throw error;
      if (error instanceof EncodingError) this.lines = new Lines(error.textBefore);
      throw new ContractError(this.inOrder([this.mistakeAt(error.offset, error.message)]), label);
    }
  }

  private get parsed(): ParsedSettings {
    this.knownParsed ??= parseSettings(this.path, this.lines.text);
    return this.knownParsed;
  }

  private parse(cache: CodeCache | undefined): Data {
    const { data, traps, duplicates } = this.parsed;
    for (const mistake of traps.map(({ offset, message }) => this.mistakeAt(offset, message))) {
      if (!this.trapLines.has(mistake.line)) this.mistakes.push(mistake);
      this.trapLines.add(mistake.line);
    }
    for (const duplicate of duplicates) {
      const described = describeDuplicate(duplicate, (offset) => this.lines.positionAt(offset).line);
      this.mistakes.push(this.mistakeAt(duplicate.offset, `duplicate key ${described}; merge the two`));
    }
    const json = cache && this.mistakes.length === 0 ? toJson(data) : undefined;
    // `JSON.parse` would round a long number.
    if (json && isEqual(data, tryParseJson(json)))
      cache?.write(`data-${hashOf(this.path)}`, this.bytes, Buffer.from(json));
    return data;
  }

  positionOf(keys: readonly Key[]): Position {
    return this.lines.positionAt(this.parsed.locate(keys).start);
  }

  /** Throws a ContractError with `found` and the mistakes from parsing, if there are any. */
  throwIfMistakes(found: readonly SettingMistake[]): void {
    const mistakes = this.locate(found);
    if (mistakes.length > 0) throw new ContractError(mistakes, this.label);
  }

  /** `found` and the mistakes from parsing, with their lines. */
  locate(found: readonly SettingMistake[]): Mistake[] {
    return this.inOrder(
      found.map(({ keys, message, misread }) => {
        const mistake = this.mistakeAt(this.parsed.locate(keys).start, message);
        const advice = misread && this.parsed.adviceFor(this.lines.textOf(mistake.line), misread);
        return advice ? { ...mistake, message: `${message} (${advice})` } : mistake;
      }),
    );
  }

  private inOrder(found: readonly Mistake[]): Mistake[] {
    // A YAML trap causes the other mistakes on its line, so those are left out.
    const all = [...this.mistakes, ...found.filter(({ line }) => !this.trapLines.has(line))];
    const distinct = new Map(all.map((mistake) => [JSON.stringify(mistake), mistake]));
    return [...distinct.values()].sort(
      (a, b) => a.line - b.line || a.column - b.column || compareText(a.message, b.message),
    );
  }

  private mistakeAt(offset: number, message: string): Mistake {
    return { file: this.name, ...this.lines.positionAt(offset), message };
  }
}

function readBytes(source: FileSource, path: string): Buffer {
  let bytes: Buffer | number | undefined;
  try {
    bytes = targetKind(source, path) === 'file' ? source.read(path, MAX_FILE_BYTES) : undefined;
  } catch (error) {
    throw new ParseError(`cannot be read: ${whyUnreadable(error)}`);
  }
  if (bytes === undefined) throw new ParseError('cannot be read: it is not a file');
  if (typeof bytes === 'number') throw new ParseError('the file is too large for a contract');
  return bytes;
}
