import type { Key } from '../../model/data.js';
import type { Locator } from '../reader.js';
import { closingQuote } from './survey.js';

interface Member {
  /** Of the key in an object, and of the value in a list. */
  readonly offset: number;
  readonly valueOffset: number;
}

/** Finds fields in JSON text that has parsed. Only the objects and lists on the way to a finding are indexed. */
export function jsonLocator(text: string): Locator {
  let indexes: Map<number, Map<Key, Member>> | undefined;
  return (keys) => {
    const start = nextToken(text, 0);
    let found: Member = { offset: start, valueOffset: start };
    for (const key of keys) {
      indexes ??= new Map();
      const members = indexes.get(found.valueOffset) ?? indexMembers(text, found.valueOffset);
      indexes.set(found.valueOffset, members);
      const member = members.get(key);
      if (!member) break;
      found = member;
    }
    return found.offset;
  };
}

/** The end of the member or element that starts at the offset. */
export function endOfJsonMember(text: string, start: number, hasKey: boolean): number {
  return endOfValue(text, hasKey ? nextToken(text, endOfValue(text, start)) : start);
}

function indexMembers(text: string, start: number): Map<Key, Member> {
  const members = new Map<Key, Member>();
  const isList = text[start] === '[';
  if (!isList && text[start] !== '{') return members;
  for (let offset = nextToken(text, start + 1); !'}]'.includes(text.charAt(offset)); ) {
    const keyEnd = isList ? offset : endOfValue(text, offset);
    const valueOffset = nextToken(text, keyEnd);
    members.set(isList ? members.size : (JSON.parse(text.slice(offset, keyEnd)) as string), { offset, valueOffset });
    offset = nextToken(text, endOfValue(text, valueOffset));
  }
  return members;
}

function search(pattern: RegExp, text: string, from: number): number {
  pattern.lastIndex = from;
  return pattern.test(text) ? pattern.lastIndex - 1 : text.length;
}

/** Passes over white space, commas, colons and comments. */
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
