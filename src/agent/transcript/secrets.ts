import { existsSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import { escapeRegex } from '../../util/regex.js';
import { redact, redactMessages, redactText } from './redact.js';

export const SECRET_NAME =
  /(?:^|[_-])(?:(?:api)?key|token|secret|credentials?|auth|authorization|cookie|headers)(?:[_-]|$)|passw(?:or)?d/i;
export const URL_PASSWORD = /(?<=:\/\/[^\s/:@]*:)(?!\d{1,5}[/?#])[^\s"']{1,200}(?=@)/g;
/** A shorter value would be found in ordinary text. */
const MIN_LENGTH = 8;

interface Maskable {
  readonly message: string;
  readonly file: string | null;
  readonly path: string;
}

/** Masks keys from the environment and headers, and the contract's `redact`, in tapes, reports, logs and caches. */
export class Secrets {
  private readonly values = new Set<string>();
  private masks: readonly RegExp[];

  constructor(private readonly redactions: readonly RegExp[]) {
    this.masks = redactions;
  }

  /** Takes variables, headers or parameters, and keeps each value whose name suggests a secret. */
  learn(named: Readonly<Record<string, string | readonly string[] | undefined>>): void {
    for (const [name, values = []] of Object.entries(named))
      for (const secret of [values].flat().flatMap((value) => secretsIn(name, value))) this.values.add(secret);
    const longestFirst = [...this.values].sort((a, b) => b.length - a.length);
    this.masks = [...longestFirst.map((value) => new RegExp(escapeRegex(value), 'g')), ...this.redactions];
  }

  /** As in `--api-key X`, `--api-key=X` and `API_KEY=X`. */
  learnFromCommand(argv: readonly string[]): void {
    for (const [index, word] of argv.entries()) {
      const [, name, value = argv[index + 1]] = /^(--[\w-]+|\w+(?==))(?:=(.*))?$/s.exec(word) ?? [];
      this.learn({ '': word, [name ?? '']: name === undefined ? word : value });
    }
  }

  mask(text: string): string {
    return redactText(text, this.masks);
  }

  maskData<Shape>(data: Shape): Shape {
    return redact(data, this.masks) as Shape;
  }

  /** A message may quote a truncated secret, which can be recognised only from the full texts that it came from. */
  maskFindings<Each extends Maskable>(remarks: readonly Each[], sources: readonly string[] = []): Each[] {
    const texts = remarks.map(({ message, file, path }) => [message, file, path]);
    const masked = redactMessages(texts, [...this.values, ...sources], this.masks) as [string, string | null, string][];
    return remarks.map((remark, index) => {
      const [message, file, path] = masked[index] as (typeof masked)[number];
      return { ...remark, message, file, path };
    });
  }
}

/** Each form in which the value may turn up. */
function secretsIn(name: string, value: string): string[] {
  // Paths and plain words such as "postgres" are not masked, since that would garble a tape.
  const isHarmless = (isAbsolute(value) && existsSync(value)) || (/passw/i.test(name) && /^[a-z]{1,12}$/.test(value));
  const lines = SECRET_NAME.test(name) && !isHarmless ? [value, ...value.split('\n')] : [];
  const bare = lines.map((line) => line.replace(/^(?:[\w-]+: )?(?:Bearer |Basic )?/i, '').trim());
  return [...lines, ...bare, ...(value.match(URL_PASSWORD) ?? [])]
    .filter(({ length }) => length >= MIN_LENGTH)
    .flatMap((secret) => [secret, JSON.stringify(secret).slice(1, -1)]);
}
