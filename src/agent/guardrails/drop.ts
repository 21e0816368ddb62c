import { parseJson } from '../../formats/json/read.js';
import type { Data } from '../../model/data.js';
import { toJson } from '../../model/json.js';
import { DEFAULT_LIMITS } from '../../model/limits.js';
import { EVERY_ELEMENT, EVERY_VALUE, type Path } from '../../model/path.js';
import { orUndefined } from '../../util/errors.js';
import { mapMembers, REMOVED } from '../transcript/members.js';

/** Removes the paths from a tool's result, also from JSON in a string or in MCP content. Copies only what changes. */
export function withoutPaths(result: unknown, paths: readonly Path[]): unknown {
  if (paths.length === 0) return result;
  if (typeof result === 'string') {
    const data = /^\s*[[{]/.test(result) ? orUndefined(() => parseJson(result, DEFAULT_LIMITS.depth).data) : undefined;
    const rest = withoutPaths(data, paths);
    return rest === data ? result : toJson(rest as Data);
  }
  const inner = (value: unknown): unknown => withoutPaths(value, paths);
  const inContent = mapMembers(result, (key, member) => {
    if (key === 'structuredContent') return inner(member);
    if (key !== 'content' || !Array.isArray(member)) return member;
    return mapMembers(member, (_, block) => mapMembers(block, (name, text) => (name === 'text' ? inner(text) : text)));
  });
  return paths.reduce(without, inContent);
}

/** A name applies to each element of a list, so that a list of records needs no path of its own. */
function without(value: unknown, path: Path): unknown {
  const [step, ...rest] = path;
  if (step === undefined) return REMOVED;
  const isList = Array.isArray(value);
  return mapMembers(value, (key, member) => {
    if (isList && (typeof step === 'string' || step === EVERY_VALUE)) return without(member, path);
    return step === (isList ? EVERY_ELEMENT : EVERY_VALUE) || String(step) === key ? without(member, rest) : member;
  });
}
