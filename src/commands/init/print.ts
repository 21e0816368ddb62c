import { type Data, type DataObject, isObject } from '../../model/data.js';
import { flowYaml, yamlPairs } from '../../model/flow-yaml.js';
import { toJson } from '../../model/json.js';

const WIDTH = 120;

function oneLine(data: Data): string {
  if (Array.isArray(data)) return `[${data.map(oneLine).join(', ')}]`;
  if (!isObject(data)) return toJson(data);
  const members = Object.entries(data).map(([key, member]) => `${JSON.stringify(key)}: ${oneLine(member)}`);
  return members.length === 0 ? '{}' : `{ ${members.join(', ')} }`;
}

function wrapItems(items: readonly string[], indent: string): string[] {
  const lines: string[] = [];
  for (const item of items) {
    const fits = lines.length > 0 && `${lines.at(-1)}, ${item}`.length < WIDTH;
    lines.push(fits ? `${lines.pop()}, ${item}` : indent + item);
  }
  return lines;
}

/** The contract, `files` and each entry are always printed on several lines. */
const EXPANDED_LEVELS = 3;

/** Prints a value on one line if it fits, and wraps long lists. */
export function printJson(data: Data, depth = 0, column = 0): string {
  const [line, indent] = [oneLine(data), '  '.repeat(depth + 1)];
  if (typeof data !== 'object' || data === null || (depth >= EXPANDED_LEVELS && column + line.length < WIDTH))
    return line;
  const members = Object.entries(data).map(([key, member]) => ({
    lead: Array.isArray(data) ? '' : `${JSON.stringify(key)}: `,
    member,
  }));
  const isSimple =
    (depth >= EXPANDED_LEVELS && members.every(({ member }) => typeof member === 'string' && !member.includes(' '))) ||
    (Array.isArray(data) && !data.some(isObject));
  const lines = isSimple
    ? wrapItems(
        members.map(({ lead, member }) => lead + oneLine(member)),
        indent,
      )
    : members.map(({ lead, member }) => indent + lead + printJson(member, depth + 1, indent.length + lead.length));
  return `${line[0]}\n${lines.join(',\n')}\n${'  '.repeat(depth)}${line.at(-1)}`;
}

export function printYaml(data: Data, depth = 0): string {
  const indent = '  '.repeat(depth);
  return Object.entries(data as DataObject)
    .map(([key, member]) => {
      const lead = `${indent}${flowYaml(key)}:`;
      const line = `${lead} ${flowYaml(member)}`;
      if (key === 'rules' && depth > 1 && Array.isArray(member) && member.every(isObject))
        return `${lead}\n${member.map((block) => printYaml(block, depth + 2).replace(/ {2}(?=\S)/, '- ')).join('')}`;
      if (typeof member !== 'object' || member === null || (depth >= EXPANDED_LEVELS - 1 && line.length < WIDTH))
        return `${line}\n`;
      const isWords = Object.values(member).every((each) => typeof each === 'string' && !each.includes(' '));
      if (!Array.isArray(member) && !(isWords && depth >= EXPANDED_LEVELS - 1))
        return `${lead}\n${printYaml(member, depth + 1)}`;
      const [open, close] = Array.isArray(member) ? ['[', ']'] : ['{ ', ' }'];
      const [first, ...others] = Array.isArray(member) ? member.map(flowYaml) : yamlPairs(member as DataObject);
      return `${wrapItems([`${lead.trimStart()} ${open}${first}`, ...others], `${indent}  `)
        .join(',\n')
        .slice(2)}${close}\n`;
    })
    .join('');
}
