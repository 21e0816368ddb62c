import { posix } from 'node:path';
import type { Document } from '../documents/document.js';
import { SectionValue } from '../documents/section-value.js';
import { folderOf, nameOf } from '../files/paths.js';
import { NO_CALLS, SkipRule, UNCHANGED } from '../model/skip.js';
import type { Transcript } from '../model/transcript.js';
import { DerivedValue, Value } from '../model/value.js';
import { cut } from '../model/wording.js';
import type { Section } from '../prose/section.js';
import { NeedsWholeFile } from '../util/errors.js';
import { type Environment, earlierScopeOf, type Scope, type Walk } from './scope.js';
import type { SpecialName } from './syntax.js';
import { Unevaluable } from './unevaluable.js';

export function specialValue(name: SpecialName, scope: Scope): Value {
  switch (name) {
    case '$':
      return scope.record;
    case '$root':
      return requireAllRows(scope.file.record, name, scope);
    case '$file':
      return fileFacts(scope.file, scope.environment);
    case '$body':
      return new SectionValue(bodyOf(scope.file));
    case '$today':
      return new Value(scope.environment.inputs.today);
    case '$tool':
      return new Value(scope.environment.inputs.call?.tool ?? null);
    case '$shell':
      return new Value(scope.environment.inputs.call?.shell ?? null);
    case '$prompt':
      return new Value(scope.environment.inputs.task?.prompt ?? requireTranscript(scope).prompt);
    case '$vars':
      return new Value(scope.environment.inputs.task?.vars ?? scope.environment.inputs.vars ?? {});
    case '$calls':
      return new Value(
        requireTranscript(scope).calls.map(({ tool, kind, input, output, ok }) => ({ tool, kind, input, output, ok })),
      );
    case '$seen':
      return new Value([...requireTranscript(scope).seen()]);
    case '$before':
      return beforeValue(scope);
    case '$parent':
      return requireAllRows(scope.parent ?? throwOutsideEach(name), name, scope);
    default:
      return walkValue(name, scope.walk ?? throwOutsideEach(name), scope.record);
  }
}

/** Throws for a file's record that lacks rows, because the file is read in parts or has a broken row. */
function requireAllRows(value: Value, name: SpecialName, { file }: Scope): Value {
  if (file.part && value === file.record) throw new NeedsWholeFile(`\`${name}\` needs all rows at once`);
  return (value === file.record && file.unreadableRecord?.refuse()) || value;
}

function beforeValue(scope: Scope): Value {
  const earlier = earlierScopeOf(scope);
  if (earlier && !scope.pairing?.hasFileChanged(earlier, scope)) throw new SkipRule(UNCHANGED);
  return earlier?.record ?? new Value(null);
}

export function requireTranscript({ environment }: Scope): Transcript {
  const { transcript } = environment.inputs;
  if (!transcript) throw new SkipRule(NO_CALLS);
  return transcript;
}

function walkValue(name: SpecialName, { elements, index, key, skipped = 0 }: Walk, record: Value): Value {
  if (name === '$index') return new Value(skipped + index);
  if (name === '$key') return new DerivedValue(key ?? null, record.place);
  return elements[name === '$prev' ? index - 1 : index + 1] ?? new Value(null);
}

function throwOutsideEach(name: SpecialName): never {
  throw new Unevaluable(`${name} has a value only under "each"`);
}

export function fileFacts({ path, isFolder }: Document, { tree }: Environment): Value {
  const rootName = nameOf(tree.root.replaceAll('\\', '/'));
  const name = nameOf(path).normalize('NFC') || rootName;
  const holder = path === '' ? folderOf(tree.root.replaceAll('\\', '/')) : folderOf(path);
  return new Value({
    path: path.normalize('NFC') || '.',
    name,
    stem: isFolder ? name : posix.parse(name).name,
    dir: nameOf(holder).normalize('NFC') || rootName,
  });
}

export function bodyOf(document: Document): Section {
  const { body, format, path } = document;
  if (body) return body;
  const what = document.isFolder ? 'a folder' : `${cut(path)} is read as ${format.name} and`;
  throw new Unevaluable(`${what} has no prose; for text in a field, name the field with "each"`);
}
