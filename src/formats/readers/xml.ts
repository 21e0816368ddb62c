import { SaxesParser } from 'saxes';
import type { Span } from '../../util/lines.js';

/** An element. Names are as they are written, and spans start at the `<` or at an attribute's name. */
export interface XmlElement extends Span {
  readonly name: string;
  readonly attributes: { readonly name: string; readonly value: string; readonly span: Span }[];
  readonly children: XmlElement[];
  /** Where the element stands in its parent's own text. */
  readonly textOffset: number;
  text: string;
  end: number;
}

export type XmlResult =
  { readonly root: XmlElement } | { readonly failure: string; readonly offset: number; readonly isTooDeep?: true };

/** Reads no DTD, so the only entities are the five that XML has itself. */
export function parseXml(text: string, maxDepth: number): XmlResult {
  const parser = new SaxesParser({ position: false });
  const top: XmlElement = { name: '', textOffset: 0, start: 0, end: 0, attributes: [], children: [], text: '' };
  const open = [top];
  const current = (): XmlElement => open.at(-1) as XmlElement;
  parser.on('opentagstart', ({ name }) => {
    const element = {
      name,
      start: text.lastIndexOf('<', parser.position - 1),
      end: 0,
      textOffset: current().text.length,
      attributes: [],
      children: [],
      text: '',
    };
    current().children.push(element);
    if (open.push(element) > maxDepth) throw new RangeError();
  });
  parser.on('attribute', ({ name, value }) => {
    const end = parser.position;
    const start = text.lastIndexOf(name, text.lastIndexOf(text.charAt(end - 1), end - 2) - name.length);
    current().attributes.push({ name, value, span: { start, end } });
  });
  parser.on('closetag', () => {
    current().end = parser.position;
    open.pop();
  });
  for (const event of ['text', 'cdata'] as const)
    parser.on(event, (part) => {
      current().text += part;
    });
  try {
    parser.write(text).close();
    return { root: top.children[0] as XmlElement };
  } catch (error) {
    const offset = Math.max(0, Math.min(parser.position || text.length, text.length) - 1);
    return {
      failure: (error as Error).message.replace(/\.$/, ''),
      offset,
      ...(open.length > maxDepth && { isTooDeep: true }),
    };
  }
}
