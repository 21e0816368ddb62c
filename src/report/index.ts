import type { Formatter } from './format.js';
import { formatGithub } from './github.js';
import { formatGitlab } from './gitlab.js';
import { formatJson } from './json.js';
import { formatJunit } from './junit.js';
import { formatPlain } from './plain.js';
import { formatPretty } from './pretty.js';
import { formatSarif } from './sarif.js';

export const FORMATTERS = {
  pretty: formatPretty,
  plain: formatPlain,
  json: formatJson,
  github: formatGithub,
  gitlab: formatGitlab,
  sarif: formatSarif,
  junit: formatJunit,
} satisfies Record<string, Formatter>;

export type FormatterName = keyof typeof FORMATTERS;
