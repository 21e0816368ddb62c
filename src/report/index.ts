import type { Formatter } from './format.js';
import { formatJson } from './json.js';
import { formatPlain } from './plain.js';
import { formatPretty } from './pretty.js';

export const FORMATTERS = { pretty: formatPretty, plain: formatPlain, json: formatJson } satisfies Record<
  string,
  Formatter
>;

export type FormatterName = keyof typeof FORMATTERS;
