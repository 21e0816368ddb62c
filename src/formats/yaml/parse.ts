import type { CST, Document } from 'yaml';
import type { Data } from '../../model/data.js';
import { tooDeep } from '../../model/limits.js';
import { demandMemory } from '../../util/memory.js';
import { type Duplicate, type FieldLocator, ParseError } from '../reader.js';
import { YamlConverter } from './convert.js';
import { explainYamlError } from './explain.js';
import { yaml } from './library.js';

export interface YamlDocument {
  readonly data: Data;
  readonly locate: FieldLocator;
  readonly duplicates: readonly Duplicate[];
}

interface YamlStream {
  /** Without the empty documents. */
  readonly documents: readonly (YamlDocument | ParseError)[];
  readonly traps: readonly Trap[];
}

/** Valid YAML that was probably meant as text: a leading `!` (a tag), or a `#12` (a comment). */
interface Trap {
  readonly kind: 'tag' | 'comment';
  readonly offset: number;
}

const BYTES_PER_LEXEME = 260;

// `YamlConverter` finds duplicate keys and applies merges, since the library's check is quadratic.
const OPTIONS = { schema: 'core', uniqueKeys: false, merge: false, resolveKnownTags: false } as const;

/** Parses YAML 1.2. Throws a LimitError for text that nests or expands too far. */
export function parseYaml(text: string, maxDepth: number): YamlStream {
  const traps: Trap[] = [];
  const composer = new (yaml().Composer)(OPTIONS);
  const documents: (YamlDocument | ParseError)[] = [];
  for (const document of composer.compose(syntaxTokens(text, maxDepth, traps), true, text.length)) {
    const [from = 0, to = 0] = document.contents?.range ?? [];
    if (document.errors.length > 0 || from < to) documents.push(convert(document, text, maxDepth));
  }
  return { documents, traps };
}

/** Feeds the parser one lexeme at a time, to stop deep nesting before the library overflows the stack. */
function* syntaxTokens(text: string, maxDepth: number, traps: Trap[]): Generator<CST.Token> {
  const { CST, Lexer, Parser } = yaml();
  const parser = new Parser();
  let previous = '';
  let plainEnd = -1;
  let lexemes = 0;
  for (const lexeme of new Lexer().lex(text)) {
    const { offset } = parser;
    if (previous === CST.SCALAR) plainEnd = offset + lexeme.length;
    else if (lexeme.startsWith('!')) traps.push({ kind: 'tag', offset });
    else if (previous === ' ' && offset === plainEnd + 1 && /^#[\d[(\\{]/.test(lexeme))
      traps.push({ kind: 'comment', offset });
    previous = lexeme;
    if (++lexemes % 50_000 === 0) demandMemory(lexemes * BYTES_PER_LEXEME);
    yield* parser.next(lexeme);
    // Beside the collections, the stack holds the document and at most one scalar.
    if (parser.stack.length > maxDepth + 2) throw tooDeep(maxDepth, parser.offset);
  }
  yield* parser.end();
}

function convert(document: Document.Parsed, text: string, maxDepth: number): YamlDocument | ParseError {
  const [error] = document.errors;
  if (error) return explainYamlError(error, text);
  const converter = new YamlConverter(text, maxDepth);
  try {
    const data = converter.convert(document.contents);
    return { data, duplicates: converter.duplicates, locate: converter.locator(data, document.contents) };
  } catch (failure) {
    if (failure instanceof ParseError) return failure;
    throw failure;
  }
}
