import type { Node } from 'jsonc-parser';
import { type Splice, withSplices } from '../../model/mutant.js';
import { jsonc } from './library.js';

// jsonc-parser's own edits reformat their neighbours and drop the comments beside a removed value. The functions here
// touch nothing but the member and its comma.

export function treeOf(text: string): Node {
  // Replacing a byte order mark with a space keeps the offsets.
  return jsonc().parseTree(text.replace(/^\ufeff/, ' '), [], { allowTrailingComma: true }) as Node;
}

export function nodeAt(node: Node, ...keys: (string | number)[]): Node | undefined {
  return jsonc().findNodeAtLocation(node, keys);
}

function endOf({ offset, length }: Node): number {
  return offset + length;
}

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', offset) + 1))?.[0] ?? '';
}

/** The offset of the comma that follows the node, if one does. */
function commaAfter(text: string, node: Node): number | undefined {
  const scanner = jsonc().createScanner(text, true);
  scanner.setPosition(endOf(node));
  scanner.scan();
  return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined;
}

function splice(text: string, start: number, end: number, inserted = ''): string {
  return text.slice(0, start) + inserted + text.slice(end);
}

/** Adds a last element to a list, or with `key` a last member to an object, laid out as the file is. */
export function appendTo(text: string, container: Node, value: unknown, key?: string): string {
  const lead = key === undefined ? '' : `${JSON.stringify(key)}: `;
  return append(text, container, (unit) => [lead + JSON.stringify(value, null, unit)]);
}

/** Adds elements, each given as JSON text, to the end of a list. */
export function appendJson(text: string, list: Node, elements: readonly string[]): string {
  return elements.length === 0 ? text : append(text, list, () => elements);
}

function append(text: string, container: Node, membersWith: (unit: string) => readonly string[]): string {
  const newline = text.includes('\r\n') ? '\r\n' : '\n';
  const unit = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const last = container.children?.at(-1);
  const closer = endOf(container) - 1;
  const contentEnd = text.slice(0, closer).trimEnd().length;
  const isOneLine = last !== undefined && !text.slice(container.offset, closer).includes('\n');
  const outerIndent = indentAt(text, container.offset);
  const indent = newline + outerIndent + unit;
  const laidOut = membersWith(isOneLine ? '' : unit)
    .map((member) => (isOneLine ? ` ${member}` : indent + member.replaceAll('\n', indent)))
    .join(',');
  if (!last) return splice(text, contentEnd, closer, laidOut + newline + outerIndent);
  if (commaAfter(text, last) !== undefined) return splice(text, contentEnd, contentEnd, `${laidOut},`);
  return splice(splice(text, contentEnd, contentEnd, laidOut), endOf(last), endOf(last), ',');
}

/** Takes an element out of its list, or a value with its key out of its object. */
export function removeNode(text: string, value: Node): string {
  const node = value.parent?.type === 'property' ? value.parent : value;
  const container = node.parent as Node;
  return removeElements(text, container, new Set([container.children?.indexOf(node) as number]));
}

/** Takes the children at these positions out of a list or an object. */
export function removeElements(text: string, container: Node, positions: ReadonlySet<number>): string {
  const children = container.children ?? [];
  const cuts: Splice[] = [];
  const cutCommaAfter = (node: Node | undefined): boolean => {
    const comma = node && commaAfter(text, node);
    return comma !== undefined && cuts.push({ start: comma, end: comma + 1, text: '' }) > 0;
  };
  for (const position of positions) {
    const node = children[position] as Node;
    const before = text.slice(children[position - 1]?.offset ?? container.offset, node.offset);
    // The line break before the node may end a `//` comment. It must then stay, unless a line break follows the node.
    const canRemoveSpace = /^\s*,?[ \t]*\r?\n/.test(text.slice(endOf(node))) || !/\/\/.*\r?\n\s*$/.test(before);
    const space = canRemoveSpace ? before.length - before.trimEnd().length : 0;
    cuts.push({ start: node.offset - space, end: endOf(node), text: '' });
    if (!cutCommaAfter(node)) cutCommaAfter(children.findLast((_, index) => !positions.has(index)));
  }
  const cut = withSplices(text, cuts);
  const inside = cut.slice(container.offset + 1, endOf(container) - 1 - (text.length - cut.length));
  return inside.trim() === '' ? splice(cut, container.offset + 1, container.offset + 1 + inside.length) : cut;
}

export function replaceNode(text: string, node: Node, value: string): string {
  return splice(text, node.offset, endOf(node), JSON.stringify(value));
}

/** Whether the list or object holds nothing, not even a comment. */
export function isBlank(text: string, node: Node): boolean {
  return text.slice(node.offset + 1, endOf(node) - 1).trim() === '';
}

/** Sets a member of the outermost object to JSON text, which is indented to fit. */
export function withMember(text: string, key: string, json: string): string {
  const root = treeOf(text);
  const node = nodeAt(root, key);
  return node ? replaceWithJson(text, node, json) : withMember(appendTo(text, root, null, key), key, json);
}

function replaceWithJson(text: string, node: Node, json: string): string {
  const newline = (text.includes('\r\n') ? '\r\n' : '\n') + indentAt(text, node.offset);
  return splice(text, node.offset, endOf(node), json.replaceAll('\n', newline));
}
