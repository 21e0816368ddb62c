import type { SettingMistake } from '../directives/setting.js';
import { decode, EncodingError } from '../documents/decode.js';
import { formatOf } from '../documents/formats.js';
import { jsonLocator } from '../documents/json/locate.js';
import { parseJson } from '../documents/json/read.js';
import {
  type Duplicate,
  describeDuplicate,
  emptyFile,
  isReadFailure,
  type Locator,
  ParseError,
} from '../documents/reader.js';
import { parseYaml } from '../documents/yaml/parse.js';
import { compareText, type Data, type Key } from '../model/data.js';
import { DEFAULT_LIMITS } from '../model/limits.js';
import { Lines, type Position } from '../model/lines.js';
import { type FileSource, targetKind } from '../sources/source.js';
import { whyUnreadable } from '../sources/tree.js';
import { ContractError, type Mistake } from './error.js';
import { QUOTING_ADVICE, quotingAdviceFor, TRAP_MISTAKES } from './yaml-advice.js';

const LARGEST_CONTRACT = 16 * 1024 * 1024;

/** A contract, or a file of settings like it, that has been parsed, and can tell the line of any mistake in it. */
export class ContractFile {
  data: Data = null;
  bytes: Buffer = Buffer.alloc(0);
  private locate: Locator = () => 0;
  private lines = new Lines('');
  private readonly isYaml: boolean;
  /** Those that do not stop it from being read. */
  private readonly mistakes: Mistake[] = [];
  private readonly trappedLines = new Set<number>();

  /** Throws a ContractError if it does not parse. `name` is what messages call it. */
  constructor(
    source: FileSource,
    readonly path: string,
    private readonly name: string,
    private readonly subject?: string,
  ) {
    this.isYaml = formatOf(path) === 'yaml';
    try {
      this.bytes = readBytes(source, path);
      const text = decode(this.bytes);
      this.lines = new Lines(text);
      for (const duplicate of this.isYaml ? this.parseAsYaml(text) : this.parseAsJson(text)) {
        const described = describeDuplicate(duplicate, (offset) => this.lines.positionAt(offset).line);
        this.mistakes.push(this.mistakeAt(duplicate.offset, `duplicate key ${described}; merge the two`));
      }
    } catch (error) {
      if (!isReadFailure(error)) throw error;
      if (error instanceof EncodingError) this.lines = new Lines(error.textBefore);
      this.throwMistakes([this.mistakeAt(error.offset, error.message)]);
    }
  }

  positionOf(keys: readonly Key[]): Position {
    return this.lines.positionAt(this.locate(keys));
  }

  /** Throws a ContractError with these mistakes and its own, unless there are none. */
  refuseIfMistaken(found: readonly SettingMistake[]): void {
    if (found.length + this.mistakes.length === 0) return;
    this.throwMistakes(
      found.map(({ keys, message, misread }) => {
        const mistake = this.mistakeAt(this.locate(keys), message);
        const advice = this.isYaml && misread ? quotingAdviceFor(this.lines.textOf(mistake.line), misread) : undefined;
        return advice ? { ...mistake, message: `${message} (${advice})` } : mistake;
      }),
    );
  }

  private throwMistakes(found: readonly Mistake[]): never {
    // Whatever else is wrong on the line of a YAML trap follows from it.
    const all = [...this.mistakes, ...found.filter(({ line }) => !this.trappedLines.has(line))];
    const distinct = new Map(all.map((mistake) => [JSON.stringify(mistake), mistake]));
    throw new ContractError(
      [...distinct.values()].sort(
        (a, b) => a.line - b.line || a.column - b.column || compareText(a.message, b.message),
      ),
      this.subject,
    );
  }

  private mistakeAt(offset: number, message: string): Mistake {
    return { file: this.name, ...this.lines.positionAt(offset), message };
  }

  private parseAsJson(text: string): readonly Duplicate[] {
    const { data, duplicates } = parseJson(text, DEFAULT_LIMITS.depth, { relaxed: true });
    this.data = data;
    this.locate = jsonLocator(text);
    return duplicates;
  }

  private parseAsYaml(text: string): readonly Duplicate[] {
    const { documents, traps } = parseYaml(text, DEFAULT_LIMITS.depth);
    for (const mistake of traps.map(({ kind, offset }) => this.mistakeAt(offset, TRAP_MISTAKES[kind]))) {
      if (!this.trappedLines.has(mistake.line)) this.mistakes.push(mistake);
      this.trappedLines.add(mistake.line);
    }
    const [document, second] = documents;
    if (!document) throw emptyFile();
    if (document instanceof ParseError)
      throw new ParseError(`${document.message} (${QUOTING_ADVICE})`, document.offset);
    if (second)
      throw new ParseError(
        'a contract is one YAML document',
        second instanceof ParseError ? second.offset : second.locate([]),
      );
    this.data = document.data;
    this.locate = document.locate;
    return document.duplicates;
  }
}

function readBytes(source: FileSource, path: string): Buffer {
  let bytes: Buffer | number | undefined;
  try {
    bytes = targetKind(source, path) === 'file' ? source.read(path, LARGEST_CONTRACT) : undefined;
  } catch (error) {
    throw new ParseError(`cannot be read: ${whyUnreadable(error)}`);
  }
  if (bytes === undefined) throw new ParseError('cannot be read: it is not a file');
  if (typeof bytes === 'number') throw new ParseError('the file is too large for a contract');
  return bytes;
}
