import type { Misreading } from '../formats/yaml/quoting.js';
import { type Data, isObject, type Key } from '../model/data.js';
import { cut, describe, show } from '../model/wording.js';
import { suggestName } from '../util/nearest.js';

export interface SettingMistake {
  /** The path to the setting from the top of the contract. */
  readonly keys: readonly Key[];
  readonly message: string;
  readonly misread?: Misreading;
  readonly file?: string | undefined;
}

/** Thrown to stop reading one setting, after its mistake has been recorded. */
class Refusal extends Error {}

/**
 * One value in a contract. A reader that finds the wrong thing notes the mistake and gives up on that value only,
 * so one pass finds every mistake.
 */
export class Setting {
  constructor(
    readonly data: Data,
    readonly mistakes: SettingMistake[],
    readonly keys: readonly Key[] = [],
    /** The absolute path of the file that holds the setting. */
    readonly file?: string,
  ) {}

  get key(): string {
    return String(this.keys.at(-1) ?? '');
  }

  get memberKeys(): Key[] {
    const { data } = this;
    return Array.isArray(data) ? [...data.keys()] : isObject(data) ? Object.keys(data) : [];
  }

  /** What messages call the setting. */
  get label(): string {
    const name = this.keys.findLast((key) => typeof key === 'string');
    if (name === undefined) return 'the contract';
    return typeof this.keys.at(-1) === 'number' ? `an item of ${show(name)}` : show(name);
  }

  note(message: string, misread?: Misreading): void {
    this.mistakes.push({ keys: this.keys, message, misread, file: this.file });
  }

  refuse(message: string, misread?: Misreading): never {
    this.note(message, misread);
    return this.giveUp();
  }

  giveUp(): never {
    throw new Refusal();
  }

  refuseType(wanted: string): never {
    const { data } = this;
    const misread = data === null ? 'cut short' : Array.isArray(data) || isObject(data) ? 'as structure' : undefined;
    return this.refuse(`${this.label} must be ${wanted}, not ${describe(data)}`, misread);
  }

  /** What `read` gives, or undefined if it refuses. */
  attempt<Result>(read: (setting: Setting) => Result): Result | undefined {
    try {
      return read(this);
    } catch (error) {
      if (error instanceof Refusal) return undefined;
      throw error;
    }
  }

  /** Runs a parser that throws a SyntaxError on `text`, which is this setting's value or its key. */
  parsed<Result>(what: string, text: string, parse: (text: string) => Result): Result {
    try {
      return parse(text);
    } catch (error) {
      if (error instanceof SyntaxError)
        this.refuse(`${show(text)} is not a valid ${what}: ${cut(error.message, 300)}`, 'cut short');
      throw error;
    }
  }

  child(key: Key, data: Data): Setting {
    return new Setting(data, this.mistakes, [...this.keys, key], this.file);
  }

  /** A member of an object, if it is there. */
  get(key: string): Setting | undefined {
    const { data } = this;
    return isObject(data) && Object.hasOwn(data, key) ? this.child(key, data[key] as Data) : undefined;
  }

  /** Reads an optional member. Undefined if the member is absent or refused. */
  optional<Result>(key: string, read: (setting: Setting) => Result): Result | undefined {
    return this.get(key)?.attempt(read);
  }

  /** Requires an object, and notes each key that is not among `known`. */
  object(known: readonly string[], wanted: string): this {
    if (!isObject(this.data)) this.refuseType(wanted);
    for (const [key, data] of Object.entries(this.data)) {
      if (!known.includes(key))
        this.child(key, data).note(
          `unknown key ${show(key)}; ${suggestName(key, known)}`,
          /^[\w$-]+$/.test(key) ? undefined : 'cut short',
        );
    }
    return this;
  }

  /** Reads each member of an object whose keys are the author's own. Refused members are left out. */
  entries<Result>(wanted: string, read: (setting: Setting) => Result): Result[] {
    if (!isObject(this.data)) this.refuseType(wanted);
    return readAll(
      Object.entries(this.data).map(([key, data]) => this.child(key, data)),
      read,
    );
  }

  /** Reads each item of a list. Refused items are left out. */
  list<Result>(wanted: string, read: (setting: Setting) => Result): Result[] {
    if (!Array.isArray(this.data)) this.refuseType(`a list of ${wanted}`);
    return readAll(
      this.data.map((data, index) => this.child(index, data)),
      read,
    );
  }

  filledList<Result>(wanted: string, read: (setting: Setting) => Result): Result[] {
    if (Array.isArray(this.data) && this.data.length === 0) this.refuse(`${this.label} is empty; list the ${wanted}`);
    const items = this.list(wanted, read);
    // If no item is left, each was refused with a message of its own.
    return items.length > 0 ? items : this.giveUp();
  }

  text(wanted = 'text'): string {
    if (typeof this.data !== 'string') this.refuseType(wanted);
    if (this.data.trim() === '') this.refuse(`${this.label} is empty; it must be ${wanted}`);
    return this.data;
  }

  choice<Name extends string>(names: readonly Name[], what = this.key): Name {
    const text = this.text(`one of ${names.join(', ')}`);
    return (
      names.find((name) => name === text) ?? this.refuse(`unknown ${what} ${show(text)}; ${suggestName(text, names)}`)
    );
  }
}

function readAll<Result>(settings: readonly Setting[], read: (setting: Setting) => Result): Result[] {
  return settings.map((setting) => setting.attempt(read)).filter((result) => result !== undefined);
}
