import type { JSONScanner } from 'jsonc-parser';
import type { Key } from '../../model/data.js';
import type { Locator } from '../reader.js';
import { jsonc } from './library.js';

interface Member {
  /** Of the key in an object, and of the value in a list. */
  readonly offset: number;
  readonly valueOffset: number;
}

/** Finds fields in JSON text that has parsed. Only the objects and lists on the way to a finding are indexed. */
export function jsonLocator(text: string): Locator {
  let indexes: Map<number, Map<Key, Member>> | undefined;
  return (keys) => {
    const start = firstToken(text);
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

function firstToken(text: string): number {
  const start = text.search(/\S/);
  if (text[start] !== '/') return start;
  const scanner = jsonc().createScanner(text, true);
  scanner.scan();
  return scanner.getTokenOffset();
}

function indexMembers(text: string, start: number): Map<Key, Member> {
  const members = new Map<Key, Member>();
  const isList = text[start] === '[';
  if (!isList && text[start] !== '{') return members;
  const { scanner, next } = tokensFrom(text, start + 1);
  for (let token = next(); token !== undefined && token !== '}' && token !== ']'; token = next()) {
    if (token === ',') continue;
    const offset = scanner.getTokenOffset();
    const key = isList ? members.size : scanner.getTokenValue();
    if (!isList) token = next() && next();
    members.set(key, { offset, valueOffset: scanner.getTokenOffset() });
    for (let depth = depthChange(token); depth > 0; ) depth += depthChange(next());
  }
  return members;
}

/** `next` moves on, and gives the first character of the token. */
function tokensFrom(text: string, start: number): { scanner: JSONScanner; next(): string | undefined } {
  const scanner = jsonc().createScanner(text, true);
  const next = (): string | undefined => {
    scanner.scan();
    return text[scanner.getTokenOffset()];
  };
  scanner.setPosition(start);
  return { scanner, next };
}

function depthChange(token: string | undefined): number {
  if (token === '{' || token === '[') return 1;
  return token === '}' || token === ']' || token === undefined ? -1 : 0;
}

/** The end of the member or element that starts at the offset. */
export function endOfJsonMember(text: string, start: number, hasKey: boolean): number {
  const { scanner, next } = tokensFrom(text, start);
  const first = hasKey ? next() && next() && next() : next();
  for (let depth = depthChange(first); depth > 0; ) depth += depthChange(next());
  return scanner.getPosition();
}
