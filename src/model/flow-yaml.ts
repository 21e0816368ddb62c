// YAML on one line, as a rule is written in a contract.

import { type Data, type DataObject, isObject } from './data.js';
import { toJson } from './json.js';
import { yamlText } from './wording.js';

/** In a suggested rule, the placeholder for a value that only the author knows. */
export const BLANK = '…';

export function flowYaml(data: Data): string {
  if (Array.isArray(data)) return `[${data.map(flowYaml).join(', ')}]`;
  if (isObject(data)) return `{ ${yamlPairs(data).join(', ')} }`;
  if (typeof data !== 'string') return toJson(data);
  if (data === BLANK) return data;
  // In single quotes, a regex needs no second backslash.
  return /^[ -&(-~]*$/.test(data) && data.includes('\\') ? `'${data}'` : yamlText(data);
}

export function yamlPairs(object: DataObject): string[] {
  return Object.entries(object).map(([key, member]) => `${flowYaml(key)}: ${flowYaml(member)}`);
}
