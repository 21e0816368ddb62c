import type { Data } from '../../model/data.js';
import type { Limits } from '../../model/limits.js';
import { Lines } from '../../util/lines.js';
import {
  type Content,
  duplicatesError,
  emptyFile,
  type FieldLocator,
  NO_FIELD,
  ParseError,
  refuseFence,
} from '../reader.js';
import { readFlatYaml } from './flat.js';
import { parseYaml, type YamlDocument } from './parse.js';

function dataOf(document: YamlDocument | ParseError, lines: Lines): Data | ParseError {
  if (document instanceof ParseError) return document;
  return document.duplicates.length > 0 ? duplicatesError(document.duplicates, lines) : document.data;
}

/** The content of YAML text, or undefined if it holds only comments and white space. */
export function yamlContent(text: string, limits: Limits): Content | undefined {
  const flat = limits.depth >= 2 ? readFlatYaml(text, text.startsWith('---\n') ? 4 : 0) : undefined;
  return flat ?? fullYamlContent(text, limits);
}

export function fullYamlContent(text: string, limits: Limits): Content | undefined {
  const { documents } = parseYaml(text, limits.depth);
  const lines = new Lines(text);
  const rows = documents.map((document) => dataOf(document, lines));
  const locate: FieldLocator = ([row, ...keys]) => {
    const document = typeof row === 'number' ? documents[row] : undefined;
    return !document || document instanceof ParseError ? NO_FIELD : document.locate(keys);
  };
  const [data] = rows;
  if (data === undefined) return undefined;
  if (rows.length > 1) return { rows, locate };
  if (data instanceof ParseError) throw data;
  return { data, locate: (keys) => locate([0, ...keys]) };
}

export function readYaml(text: string, limits: Limits): Content {
  refuseFence(text);
  const content = yamlContent(text, limits);
  if (!content) throw emptyFile();
  return content;
}
