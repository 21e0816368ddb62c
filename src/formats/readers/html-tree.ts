// What a reader sees of the elements of a page.

import type { DefaultTreeAdapterMap } from 'parse5';

export type Node = DefaultTreeAdapterMap['childNode'];
export type Element = DefaultTreeAdapterMap['element'];

const UNSEEN =
  /^(?:script|style|template|noscript|noframes|title|desc|defs|metadata|datalist|iframe|video|audio|rp|annotation)$/;
const HIDING_STYLE = /(?<![\w-])(?:display\s*:\s*none|visibility\s*:\s*hidden)/i;

export function isElement(node: Node): node is Element {
  return 'tagName' in node;
}

export function attribute({ attrs }: Element, name: string): string | undefined {
  return attrs.find((each) => each.name === name)?.value;
}

export function offsetOf(node: Node): number | undefined {
  return node.sourceCodeLocation?.startOffset;
}

export function isHidden(element: Element): boolean {
  const isClosedDialog = element.tagName === 'dialog' && attribute(element, 'open') === undefined;
  const hidden = attribute(element, 'hidden');
  return (
    isClosedDialog ||
    attribute(element, 'display') === 'none' ||
    (hidden !== undefined && hidden !== 'until-found') ||
    HIDING_STYLE.test(attribute(element, 'style') ?? '')
  );
}

/** The nodes inside, unless the element shows none of them. */
export function shownIn(element: Element): Node[] {
  return UNSEEN.test(element.tagName) ? [] : element.childNodes.filter((node) => !isElement(node) || !isHidden(node));
}

export function elementsIn(element: Element, tags: RegExp): Element[] {
  return shownIn(element).filter((node): node is Element => isElement(node) && tags.test(node.tagName));
}

export function contains(element: Element, tags: RegExp): boolean {
  return elementsIn(element, /./).some((child) => tags.test(child.tagName) || contains(child, tags));
}

export function textIn(node: Node): string {
  if (!isElement(node)) return 'value' in node ? node.value : '';
  return node.tagName === 'br' ? '\n' : shownIn(node).map(textIn).join('');
}

const MAX_SPAN = 100;

/** The rows of a table, with an empty slot wherever a cell spans further columns or rows. */
export function gridOf(table: Element): (Element | undefined)[][] {
  const groups = elementsIn(table, /^t(?:head|body|foot)$/);
  const rows = groups
    .toSorted((a, b) => Number(a.tagName === 'tfoot') - Number(b.tagName === 'tfoot'))
    .flatMap((group) => elementsIn(group, /^tr$/));
  const coveredUntil: number[] = [];
  return rows.map((row, index) => {
    const slots: (Element | undefined)[] = [];
    for (const cell of elementsIn(row, /^t[dh]$/)) {
      const spanOf = (name: string): number => Math.min(Number(attribute(cell, name)) || 1, MAX_SPAN);
      while ((coveredUntil[slots.length] ?? 0) > index) slots.push(undefined);
      for (let column = 0; column < spanOf('colspan'); column++)
        coveredUntil[slots.push(column === 0 ? cell : undefined) - 1] = index + spanOf('rowspan');
    }
    return slots;
  });
}

const BOX = /^(?:span|a|button|label|select|output|time|data)$/;

/** Whether the element is laid out apart from the one before it. With no style sheet to ask, a figure always is. */
export function standsApart(element: Element, previous: Node | undefined): boolean {
  const hasDisplay = (each: Element, values: string): boolean =>
    new RegExp(`display\\s*:\\s*(?:${values})`).test(attribute(each, 'style') ?? '');
  const parent = element.parentNode as Element;
  if (
    element.tagName === 'button' ||
    hasDisplay(element, 'block|flex|grid|table') ||
    hasDisplay(parent, '(?:inline-)?(?:flex|grid)')
  )
    return true;
  const followsBox = previous && isElement(previous) && BOX.test(previous.tagName) && BOX.test(element.tagName);
  return followsBox === true && /[A-Za-z\d]$/.test(textIn(previous as Element)) && /^\d/.test(textIn(element));
}
