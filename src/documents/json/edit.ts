import type { Node } from 'jsonc-parser';
import { jsonc } from './library.js';

// jsonc-parser's own edits reformat their neighbours and drop the comments beside a removed value. These touch
// nothing but the member and its comma.

export function treeOf(text: string): Node {
  // A space keeps the offsets that a byte order mark would shift.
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
  const newline = text.includes('\r\n') ? '\r\n' : '\n';
  const unit = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const last = container.children?.at(-1);
  const closer = endOf(container) - 1;
  const contentEnd = text.slice(0, closer).trimEnd().length;
  const isOneLine = last !== undefined && !text.slice(container.offset, closer).includes('\n');
  const outerIndent = indentAt(text, container.offset);
  const indent = newline + outerIndent + unit;
  const member =
    (key === undefined ? '' : `${JSON.stringify(key)}: `) + JSON.stringify(value, null, isOneLine ? '' : unit);
  const laidOut = isOneLine ? ` ${member}` : indent + member.replaceAll('\n', indent);
  if (!last) return splice(text, contentEnd, closer, laidOut + newline + outerIndent);
  if (commaAfter(text, last) !== undefined) return splice(text, contentEnd, contentEnd, `${laidOut},`);
  return splice(splice(text, contentEnd, contentEnd, laidOut), endOf(last), endOf(last), ',');
}

/** Takes an element out of its list, or a value with its key out of its object. */
export function removeNode(text: string, value: Node): string {
  const node = value.parent?.type === 'property' ? value.parent : value;
  const container = node.parent as Node;
  const previous = container.children?.[container.children.indexOf(node) - 1];
  const comma = commaAfter(text, node) ?? (previous && commaAfter(text, previous));
  // The line break before it may be all that ends a comment, unless another follows it.
  const mayTakeSpace =
    /^\s*,?[ \t]*\r?\n/.test(text.slice(endOf(node))) ||
    !/\/\/.*\r?\n\s*$/.test(text.slice(container.offset, node.offset));
  const start = mayTakeSpace ? text.slice(0, node.offset).trimEnd().length : node.offset;
  const cuts = [[start, endOf(node)], ...(comma === undefined ? [] : [[comma, comma + 1]])] as [number, number][];
  const cut = cuts.sort(([a], [b]) => b - a).reduce((rest, [from, to]) => splice(rest, from, to), text);
  const inside = cut.slice(container.offset + 1, endOf(container) - 1 - (text.length - cut.length));
  return inside.trim() === '' ? splice(cut, container.offset + 1, container.offset + 1 + inside.length) : cut;
}

export function replaceNode(text: string, node: Node, value: string): string {
  return splice(text, node.offset, endOf(node), JSON.stringify(value));
}

/** Whether it holds nothing, not even a comment. */
export function isBlank(text: string, node: Node): boolean {
  return text.slice(node.offset + 1, endOf(node) - 1).trim() === '';
}

/** Gives a member of the outermost object new JSON text, which is indented to fit. */
export function withMember(text: string, key: string, json: string): string {
  const root = treeOf(text);
  const node = nodeAt(root, key);
  return node ? withJson(text, node, json) : withMember(appendTo(text, root, null, key), key, json);
}

export function withJson(text: string, node: Node, json: string): string {
  const newline = (text.includes('\r\n') ? '\r\n' : '\n') + indentAt(text, node.offset);
  return splice(text, node.offset, endOf(node), json.replaceAll('\n', newline));
}
