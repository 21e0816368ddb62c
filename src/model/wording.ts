import { formatDecimal } from '../numbers/decimal.js';
import { isExact } from '../numbers/exact.js';
import { type Data, type DataType, isObject, isUnreadableData, typeOf } from './data.js';

// Control characters, line separators, and marks that reorder or hide text. Any of them could disguise a message.
// biome-ignore lint/suspicious/noControlCharactersInRegex: this regex exists to find control characters
const UNPRINTABLE = /[\x00-\x1f\x7f-\x9f\u061c\u200b\u200e\u200f\u2028-\u202e\u2066-\u2069\ufeff]/g;
// Characters that look like a plain space, or are invisible. Joiners and selectors are normal in emoji and in many
// scripts, so they count only after ASCII.
const INVISIBLE =
  // biome-ignore lint/suspicious/noMisleadingCharacterClass: each code point is matched separately
  /[\xa0\xad\u115f\u1160\u180e\u2000-\u200a\u202f\u205f-\u206f\u2800\u3164\uffa0]|(?<=^|[ -~])(?:[\u200c\u200d\u3000\u034f]|[\ufe00-\ufe0f](?!\u20e3))|\udb40[\udc00-\uddef]/g;
const SHORT_ESCAPES: Readonly<Record<string, string>> = { '\n': '\\n', '\r': '\\r', '\t': '\\t' };
const QUOTED_LENGTH = 80;

const TYPE_NAMES: Readonly<Record<DataType, string>> = {
  null: 'null',
  boolean: 'true or false',
  string: 'text',
  number: 'a number',
  array: 'a list',
  object: 'an object',
};

export function escapeControls(text: string): string {
  return text.replace(UNPRINTABLE, escapeCharacter);
}

function escapeCharacter(character: string): string {
  const hex = (character.codePointAt(0) as number).toString(16).padStart(4, '0');
  return SHORT_ESCAPES[character] ?? (hex.length > 4 ? `\\u{${hex}}` : `\\u${hex}`);
}

/** Makes text from a checked file safe to show: short, and on one line. */
export function cut(text: string, length = QUOTED_LENGTH): string {
  if (text.length <= length) return escapeControls(text);
  return `${escapeControls(text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, ''))}…`;
}

const keysOfLargeObjects = new WeakMap<object, readonly string[]>();

/** The keys of an object, for a message. They are cached, since many findings may quote one large object. */
export function keysToShow(data: Data): readonly string[] {
  if (!isObject(data)) return [];
  const keys = keysOfLargeObjects.get(data) ?? Object.keys(data);
  if (keys.length > 100) keysOfLargeObjects.set(data, keys);
  return keys;
}

/** Data as a message quotes it: like JSON, cut to about `length` characters. */
export function show(data: Data, length = QUOTED_LENGTH): string {
  if (typeof data === 'string') return quote(data, Math.max(length, 12));
  if (isExact(data)) return cut(formatDecimal(data), Math.max(length, 40));
  if (Array.isArray(data)) return `[${showMembers(data, length, show)}]`;
  if (!isObject(data)) return String(data);
  if (isUnreadableData(data)) return '(unreadable)';
  const showEntry = (key: string, room: number): string => {
    const name = cut(key, 30);
    return `${name}: ${show(data[key] as Data, room - name.length)}`;
  };
  return `{${showMembers(keysToShow(data), length, showEntry)}}`;
}

function showMembers<Member>(
  members: readonly Member[],
  length: number,
  showOne: (member: Member, room: number) => string,
): string {
  const shown: string[] = [];
  let room = length;
  for (const member of members) {
    if (room < 12) break;
    const text = showOne(member, room - 2);
    shown.push(text);
    room -= text.length + 2;
  }
  if (shown.length < members.length) shown.push(shown.length > 0 ? `… ${members.length - shown.length} more` : '…');
  return shown.join(', ');
}

export function typeName(type: DataType): string {
  return TYPE_NAMES[type];
}

/** The value with its type, where the type is not obvious: `the text "5"`, `a list`. */
export function describe(data: Data): string {
  const type = typeOf(data);
  if (type === 'string') return `the text ${show(data)}`;
  if (type === 'number') return `the number ${show(data)}`;
  return type === 'array' || type === 'object' ? TYPE_NAMES[type] : show(data);
}

/** "a, b and c". */
export function listed(items: readonly string[], conjunction: 'and' | 'or' = 'and', most = 24): string {
  const shown = items.length > most ? [...items.slice(0, most), `${items.length - most} more`] : items;
  return shown.length < 2 ? shown.join('') : `${shown.slice(0, -1).join(', ')} ${conjunction} ${shown.at(-1)}`;
}

export function plural(count: number, noun: string, nouns = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : nouns}`;
}

function quote(text: string, length: number): string {
  const shown = cut(text.slice(0, length + 1).replace(/["\\]/g, '\\$&'), length);
  return `"${shown.replace(INVISIBLE, escapeCharacter)}"`;
}

/** Ends the message for two texts that differ but look the same. */
export function accentNote(found: Data | undefined, wanted: Data | undefined): string {
  const looksTheSame =
    typeof found === 'string' && typeof wanted === 'string' && found.normalize() === wanted.normalize();
  return looksTheSame ? ' (the accents are encoded differently)' : '';
}

/** A Markdown code span that nothing in the text can end early. */
export function code(text: string): string {
  const longest = Math.max(0, ...(text.match(/`+/g) ?? []).map((run) => run.length));
  const [ticks, pad] = ['`'.repeat(longest + 1), longest > 0 ? ' ' : ''];
  return ticks + pad + escapeControls(text) + pad + ticks;
}

export function escapeHtml(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** Text that is safe anywhere in YAML, quoted only if needed. YAML 1.1 reads `no` and `on` as booleans. */
export function yamlText(text: string): string {
  const isPlain =
    /^[A-Za-z_$][\w.*/+()$-]*(?: [\w.*/+()$-]+)*$/.test(text) && !/^(?:true|false|null|yes|no|on|off|y|n)$/i.test(text);
  return isPlain ? text : escapeControls(JSON.stringify(text));
}

/** Text as one word of a POSIX shell command, quoted only if needed. */
export function shellWord(text: string): string {
  return /^[\w./=@:+-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}
