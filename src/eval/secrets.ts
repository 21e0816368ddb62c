import { existsSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import { redact, redactMessages, redactText } from '../guard/redact.js';
import { escapeRegex } from '../model/regex.js';
import type { Remark } from './remark.js';

const SECRET_NAME =
  /(?:^|[_-])(?:(?:api)?key|token|secret|password|credentials?|authorization|cookie|headers)(?:[_-]|$)/i;
/** A shorter value would be found in ordinary text. */
const SHORTEST = 8;

/** What must reach no tape, report or log: the keys in the environment and in headers, and the contract's `redact`. */
export class Secrets {
  private readonly values = new Set<string>();
  private masks: readonly RegExp[];

  constructor(private readonly redactions: readonly RegExp[]) {
    this.masks = redactions;
  }

  /** Takes variables or headers, and keeps the values of those whose names suggest a secret. */
  learn(named: Readonly<Record<string, string | readonly string[] | undefined>>): void {
    const found = Object.entries(named)
      .filter(([name]) => SECRET_NAME.test(name))
      .flatMap(([, value]) => value ?? [])
      .flatMap((value) => [value, value.replace(/^(?:Bearer|Basic) /i, '')]);
    // A path says where a key is, and is not the key.
    for (const value of found)
      if (value.length >= SHORTEST && !(isAbsolute(value) && existsSync(value))) this.values.add(value);
    const longestFirst = [...this.values].sort((a, b) => b.length - a.length);
    this.masks = [...longestFirst.map((value) => new RegExp(escapeRegex(value), 'g')), ...this.redactions];
  }

  mask(text: string): string {
    return redactText(text, this.masks);
  }

  maskData<Shape>(data: Shape): Shape {
    return redact(data, this.masks) as Shape;
  }

  /** A message may quote a secret cut short, which is known only by the texts that it came from. */
  maskRemarks(remarks: readonly Remark[], sources: readonly string[] = []): Remark[] {
    const texts = remarks.map(({ message, file, path }) => [message, file, path]);
    const masked = redactMessages(texts, [...this.values, ...sources], this.masks) as [string, string | null, string][];
    return remarks.map((remark, index) => {
      const [message, file, path] = masked[index] as (typeof masked)[number];
      return { ...remark, message, file, path };
    });
  }
}
