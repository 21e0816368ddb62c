import type { Data } from '../../../model/data.js';
import { toText } from '../../../model/json.js';

/** Replaces each `{name}` with its value. Uses one pass, so that `{root}` inside a value is not replaced. */
export function fillIn(text: string, values: Readonly<Record<string, Data>>): string {
  return text.replace(/\{([^{}]+)\}/g, (whole, name: string) =>
    Object.hasOwn(values, name) ? toText(values[name] ?? null) : whole,
  );
}
