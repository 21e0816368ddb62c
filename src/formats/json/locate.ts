import type { Key } from '../../model/data.js';
import type { FieldLocator, FieldSpan } from '../reader.js';
import { closingQuote } from './scan.js';

/** Finds fields in JSON text that has parsed. Only the objects and lists on the way to a finding are indexed. */
export function jsonLocator(text: string): FieldLocator {
  let indexes: Map<number, Map<Key, FieldSpan>> | undefined;
  let root: FieldSpan | undefined;
  return (keys) => {
    const start = nextToken(text, 0);
    let found: FieldSpan | undefined;
    for (const key of keys) {
      const holderStart: number = found?.valueStart ?? start;
      indexes ??= new Map();
      const members: Map<Key, FieldSpan> = indexes.get(holderStart) ?? indexMembers(text, holderStart);
      indexes.set(holderStart, members);
      if (!members.has(key)) break;
      found = members.get(key);
    }
    if (found) return found;
    root ??= { start, valueStart: start, end: endOfValue(text, start) };
    return root;
  };
}

function indexMembers(text: string, start: number): Map<Key, FieldSpan> {
  const members = new Map<Key, FieldSpan>();
  const isList = text[start] === '[';
  if (!isList && text[start] !== '{') return members;
  for (let offset = nextToken(text, start + 1); !'}]'.includes(text.charAt(offset)); ) {
    const keyEnd = isList ? offset : endOfValue(text, offset);
    const valueStart = nextToken(text, keyEnd);
    const end = endOfValue(text, valueStart);
    const key = isList ? members.size : (JSON.parse(text.slice(offset, keyEnd)) as string);
    members.set(key, { start: offset, valueStart, end });
    offset = nextToken(text, end);
  }
  return members;
}

function search(pattern: RegExp, text: string, from: number): number {
  pattern.lastIndex = from;
  return pattern.test(text) ? pattern.lastIndex - 1 : text.length;
}

/** Skips white space, commas, colons and comments. */
function nextToken(text: string, from: number): number {
  let index = search(/[^\s,:]/g, text, from);
  while (text[index] === '/') index = search(/[^\s,:]/g, text, endOfComment(text, index));
  return index;
}

function endOfComment(text: string, start: number): number {
  return search(text[start + 1] === '*' ? /\*\//g : /\n/g, text, start + 2) + 1;
}

function endOfValue(text: string, start: number): number {
  if (!'"[{'.includes(text.charAt(start))) return search(/[\s,\]}/]/g, text, start);
  for (let index = start, depth = 0; index < text.length; index = search(/["[\]{}/]/g, text, index)) {
    const character = text[index];
    if (character === '"') index = closingQuote(text, index) + 1;
    else if (character === '/') index = endOfComment(text, index);
    else {
      depth += character === '[' || character === '{' ? 1 : -1;
      index++;
    }
    if (depth === 0) return index;
  }
  return text.length;
}
