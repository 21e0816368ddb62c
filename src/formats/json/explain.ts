import { cut, show } from '../../model/wording.js';
import { ParseError } from '../reader.js';

/** The first error that jsonc-parser met. */
interface SyntaxFault {
  readonly name: string;
  readonly offset: number;
  readonly length: number;
  /** How many objects and lists were open. */
  readonly depth: number;
}

const FOREIGN_LITERALS: Readonly<Record<string, string>> = {
  True: 'true',
  False: 'false',
  None: 'null',
  undefined: 'null',
  NaN: 'a number or null',
  Infinity: 'a number or null',
};

const EXPECTED: Readonly<Record<string, string>> = {
  PropertyNameExpected: 'a key in double quotes',
  ValueExpected: 'a value',
  ColonExpected: 'a colon',
  CommaExpected: 'a comma',
  CloseBraceExpected: '"}"',
  CloseBracketExpected: '"]"',
};

/** Turns the parser's error into a message that says what to change. */
export function explainSyntax(text: string, fault: SyntaxFault, unit: string): ParseError {
  const { name, offset, length, depth } = fault;
  const end = offset + length;
  const token = text.slice(offset, end);
  const before = text.slice(0, offset).trimEnd();
  const isLast = text.slice(offset + length).trim() === '';

  if (name === 'InvalidCommentToken') return new ParseError('JSON allows no comment; remove it', offset, end);
  const isOutsideValue = depth === 0 && token !== '' && !/^(?:Close|UnexpectedEndOfString)/.test(name);
  if (isOutsideValue) return strayText(text, offset, before, unit);
  if (isLast && (token === '' || !/[\]}]$/.test(token))) {
    const message = `the ${unit} is cut off before its JSON ends; write the rest, and close every bracket`;
    return token === ''
      ? new ParseError(message, Math.max(0, before.length - 1), before.length)
      : new ParseError(message, offset, end);
  }
  if (before.endsWith(',') && /^[\]}]$/.test(token)) {
    return new ParseError(
      `JSON allows no trailing comma before "${token}"; remove it`,
      before.length - 1,
      before.length,
    );
  }
  if (name === 'CommaExpected' && /^[\]}]$/.test(token)) {
    return new ParseError(
      `"${token}" does not match the bracket that is open; expected "${token === '}' ? ']' : '}'}" here`,
      offset,
      end,
    );
  }
  return new ParseError(explainToken(name, token, text[end]), offset, end);
}

function strayText(text: string, offset: number, before: string, unit: string): ParseError {
  const [line = ''] = text.slice(offset).split('\n', 1);
  const [found, end] = [show(line, 40), offset + line.trimEnd().length];
  if (before === '') {
    const fence = /^```/m.test(text) ? ' and the code fence' : '';
    return new ParseError(`the ${unit} starts with ${found}, which is not JSON; remove that text${fence}`, offset, end);
  }
  const message = /^,?\s*[[{]/.test(text.slice(offset, offset + 200))
    ? `a second value follows the first; ${unit === 'row' ? 'give each its own line' : 'put them in a list'}`
    : `${found} follows the end of the JSON; remove it`;
  return new ParseError(message, offset, end);
}

function explainToken(name: string, token: string, next: string | undefined): string {
  const found = cut(token, 40);
  const expected = EXPECTED[name];
  if (expected) return `expected ${expected} before ${found}`;
  if (name === 'UnexpectedEndOfString')
    return `the text ${found} is not closed on its line; add the quote, and write line breaks as \\n`;
  if (name === 'InvalidCharacter')
    return `the text ${found} holds a raw tab or control character; escape it, as in \\t`;
  if (name === 'InvalidEscapeCharacter' || name === 'InvalidUnicode') {
    return `the text ${found} holds an escape that JSON does not have; write a backslash as \\\\`;
  }
  if (/^['‘’“”]/.test(token)) return `JSON takes straight double quotes, not those in ${found}`;
  if (Object.hasOwn(FOREIGN_LITERALS, token)) return `${token} is not JSON; write ${FOREIGN_LITERALS[token]}`;
  if (/^[-+.]?\d/.test(token)) return `${found} is not a JSON number; write it as in 0.5 or -12`;
  if (/^\s/.test(token)) return `a space that JSON does not allow (U+${hex(token)}); replace it with a plain one`;
  if (token.startsWith('#')) return 'JSON allows no comment; remove it';
  if (next === ':') return `the key ${found} needs double quotes`;
  return `${found} is not JSON; text needs double quotes, and a quote inside text a backslash`;
}

function hex(character: string): string {
  return character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0');
}
