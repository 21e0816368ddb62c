import { type Data, isObject, isScalar, type Key } from '../../model/data.js';
import { toText } from '../../model/json.js';
import { type Limits, tooDeep } from '../../model/limits.js';
import { groupBy } from '../../util/collections.js';
import type { Span } from '../../util/lines.js';
import { loadReader } from '../extract/in-thread.js';
import { emptyFile, type FieldSpan, ParseError, type RecordContent, refuseFence } from '../reader.js';
import type * as Reader from '../readers/xml.js';

type Member = Reader.XmlElement[] | { readonly value: string; readonly span: Span };

export function readXml(text: string, { depth }: Limits): RecordContent {
  if (text.trim() === '') throw emptyFile();
  refuseFence(text);
  const result = loadReader('xml', () => require('../readers/xml.js') as typeof Reader).parseXml(text, depth);
  if ('failure' in result) {
    if (result.isTooDeep) throw tooDeep(depth, result.offset);
    // The parser takes all that follows a bare & for the name of an entity, and fails only far below.
    const bare = Array.from(text.matchAll(/<!--.*?-->|<!\[CDATA\[.*?\]\]>|&(?!#?[\w.:-]+;)/gs)).find(
      ([found]) => found === '&',
    );
    if (bare && bare.index <= result.offset)
      throw new ParseError('invalid XML: this & starts no entity; write it as &amp;', bare.index, bare.index + 1);
    const advice = /entity/.test(result.failure) ? '; no DTD is read, so write the text itself, and & as &amp;' : '';
    throw new ParseError(`invalid XML: ${result.failure}${advice}`, result.offset);
  }
  const content: RecordContent = { data: dataOf(result.root), locate: (keys) => locate(result.root, keys) };
  return hasMixedText(result.root)
    ? { ...content, asSource: () => ({ ...content, data: dataOf(result.root, true) }) }
    : content;
}

const localName = (name: string): string => name.slice(name.indexOf(':') + 1);

/** Empty for an element that has only text. */
function membersOf(element: Reader.XmlElement): Map<string, Member> {
  const members = new Map<string, Member>(groupBy(element.children, ({ name }) => localName(name)));
  const value = element.text.trim();
  const attributes = element.attributes.filter(({ name }) => !/^xmlns(?::|$)/.test(name));
  if (value !== '' && members.size + attributes.length > 0)
    members.set(members.has('text') ? '#text' : 'text', { value, span: element });
  for (const attribute of attributes) {
    const local = localName(attribute.name);
    const isTaken = attributes.some((other) => other !== attribute && localName(other.name) === local);
    const name = isTaken ? attribute.name : local;
    members.set(members.has(name) ? `@${name}` : name, attribute);
  }
  return members;
}

function hasMixedText({ children, text }: Reader.XmlElement): boolean {
  return children.length > 0 && (text.trim() !== '' || children.some(hasMixedText));
}

function wholeTextOf({ children, text }: Reader.XmlElement): string {
  const pieces = children.map(
    (child, index) => text.slice(children[index - 1]?.textOffset, child.textOffset) + wholeTextOf(child),
  );
  return pieces.join('') + text.slice(children.at(-1)?.textOffset);
}

/** In a source, a sentence keeps the words that are marked up inside it. */
function dataOf(element: Reader.XmlElement, isSource = false): Data {
  if (isSource && element.children.length > 0 && element.text.trim() !== '')
    return [wholeTextOf(element), ...element.attributes.map(({ value }) => value)];
  const members = membersOf(element);
  if (members.size === 0) return element.text.trim();
  return Object.fromEntries(
    Array.from(members, ([name, member]) => [
      name,
      Array.isArray(member) ? member.map((child) => dataOf(child, isSource)) : member.value,
    ]),
  );
}

const located = new WeakMap<Reader.XmlElement, Map<string, Member>>();

function locate(element: Reader.XmlElement, [name, index, ...rest]: readonly Key[]): FieldSpan {
  const members = located.get(element) ?? membersOf(element);
  located.set(element, members);
  const member = name === undefined ? undefined : members.get(String(name));
  const child = Array.isArray(member) ? (member[Number(index)] ?? member[0]) : undefined;
  if (child) return locate(child, rest);
  const { start, end } = member && !Array.isArray(member) ? member.span : element;
  return { start, valueStart: start, end };
}

/** For a mutant, which is shown and never saved. */
export function writeXml(name: string, data: Data, indent = ''): string {
  const escaped = (each: Data): string =>
    toText(each ?? '').replace(/[<&"]/g, (character) => `&#${character.charCodeAt(0)};`);
  if (Array.isArray(data)) return data.map((each) => writeXml(name, each, indent)).join('\n');
  if (!isObject(data)) return `${indent}<${name}>${escaped(data)}</${name}>`;
  const entries = Object.entries(data);
  const attributes = entries.flatMap(([key, each]) =>
    isScalar(each) ? ` ${key.replace(/^[@#]/, '')}="${escaped(each)}"` : [],
  );
  const children = entries.flatMap(([key, each]) => (isScalar(each) ? [] : writeXml(key, each, `${indent}  `)));
  return [`${indent}<${name}${attributes.join('')}>`, ...children, `${indent}</${name}>`].join('\n');
}
