import type * as Regexpp from '@eslint-community/regexpp';
import { MAX_TEXT_LENGTH } from './stored.js';

type Part = Regexpp.AST.Element | Regexpp.AST.Pattern;

const PLAIN_CHARACTERS = [...'a1A _-.'];
const LAST_CODE_POINT = 0x1ffff;
const ATTEMPTS = 6;

/** A few short texts that the regex matches. There may be none for a regex with complex lookarounds. */
export function samplesOf(regex: RegExp): string[] {
  const { parseRegExpLiteral } = require('@eslint-community/regexpp') as typeof Regexpp;
  const { pattern } = parseRegExpLiteral(regex);
  const flags = regex.flags.replace(/[gd]/g, '');
  const attempts = Array.from({ length: ATTEMPTS }, (_, attempt) => new Sampler(flags, attempt).write(pattern));
  const test = new RegExp(regex.source, flags);
  const texts = [...attempts, ...attempts.map((text) => `a${text}a`)];
  return [...new Set(texts)].filter((text) => text !== '' && test.test(text)).slice(0, ATTEMPTS);
}

/** Each attempt takes different branches. Odd attempts also write optional parts and lookarounds. */
class Sampler {
  private readonly captured = new Map<Part, string>();

  constructor(
    private readonly flags: string,
    private readonly attempt: number,
  ) {}

  write(part: Part): string {
    const writesOptional = this.attempt % 2 === 1;
    if (part.type === 'Character') return String.fromCodePoint(part.value);
    if (part.type === 'Backreference')
      return [part.resolved]
        .flat()
        .map((group) => this.captured.get(group) ?? '')
        .join('');
    if (part.type === 'Quantifier') {
      const once = this.write(part.element);
      const times = Math.min(part.max, Math.max(part.min, Number(writesOptional)));
      return once.length * times > MAX_TEXT_LENGTH ? '' : once.repeat(times);
    }
    if (part.type === 'Assertion' && (!('alternatives' in part) || part.negate || !writesOptional)) return '';
    if (!('alternatives' in part)) return this.memberOf(part.raw);
    const { elements = [] } = part.alternatives[(this.attempt >> 1) % part.alternatives.length] ?? {};
    const text = elements.map((element) => this.write(element)).join('');
    this.captured.set(part, text);
    return text;
  }

  private memberOf(characterClass: string): string {
    const test = new RegExp(characterClass, this.flags);
    const plain = PLAIN_CHARACTERS.find((character) => test.test(character));
    for (let code = 0x20; plain === undefined && code <= LAST_CODE_POINT; code++) {
      if (test.test(String.fromCodePoint(code))) return String.fromCodePoint(code);
    }
    return plain ?? (test.test('\n') ? '\n' : '\t');
  }
}
