import type { Data } from '../../../model/data.js';
import { toText } from '../../../model/json.js';

/** Puts each value in the place of its `{name}`. In one pass, so that a value that holds `{root}` stays as it is. */
export function fillIn(text: string, values: Readonly<Record<string, Data>>): string {
  return text.replace(/\{([^{}]+)\}/g, (whole, name: string) =>
    Object.hasOwn(values, name) ? toText(values[name] ?? null) : whole,
  );
}
