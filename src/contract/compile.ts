import { posix } from 'node:path';
import { SchemaCompiler } from '../directives/shape/schema/compile.js';
import { readSchemaOptions } from '../directives/shape/schema/options.js';
import { DEFAULT_LIMITS, type Limits } from '../model/limits.js';
import { compare, isExact } from '../model/number.js';
import { Value } from '../model/value.js';
import { show } from '../model/wording.js';
import type { SettingsFile } from '../settings/file.js';
import { Setting } from '../settings/setting.js';
import type { CodeCache } from '../sources/code-cache.js';
import type { FileSource } from '../sources/source.js';
import { readBudget, readHooks, readMeasures, readTools } from './agent-settings.js';
import { BlockCompiler } from './blocks.js';
import type { Contract } from './contract.js';
import { fileUse, folderUse, readEntries } from './entries.js';
import { formOf, NOTE_KEYS, TOP_KEYS } from './form.js';
import { readGlobList } from './glob-list.js';
import { checkName } from './lets.js';
import { type ContractSummary, loadSummary, saveSummary } from './summary.js';

const VERSION = 1;

/** Throws a ContractError with every mistake in the file. */
export function compileContract(file: SettingsFile, source: FileSource, cache?: CodeCache): Contract {
  const summary = cache && loadSummary(cache, file.path, file.bytes);
  const top = new Setting(file.data, []);
  const schemaOptions = formOf(file.data) === 'versioned' ? top.optional('schemas', readSchemaOptions) : undefined;
  const schemas = new SchemaCompiler(source, file.path, schemaOptions, cache);
  const contract = top.attempt(() =>
    readContract(top, file, schemas, summary?.hasSchemaFiles ? undefined : summary),
  ) as Contract;
  file.refuseIfMistaken(top.mistakes);
  if (cache && !summary) saveSummary(cache, file.bytes, contract);
  return contract;
}

/** A `summary` shows that the contract loaded before without mistakes, so its entries are compiled only when needed. */
function readContract(top: Setting, file: SettingsFile, schemas: SchemaCompiler, summary?: ContractSummary): Contract {
  const form = formOf(top.data);
  if (form === 'foreign') top.refuse('this is not a contract: it needs "contract": 1, or else file names as its keys');
  // The flat form is all `files`, so its other settings are read from an object that has none.
  const settings = form === 'flat' ? new Setting({}, top.mistakes) : checkTop(top);
  const constants = new Map(settings.optional('constants', readConstants));
  const blocks = new BlockCompiler(constants, settings.get('blocks'), schemas);
  const contract: Contract = {
    file: file.path,
    positionOf: (keys) => file.positionOf(keys),
    files:
      (form === 'flat' ? top : top.get('files'))?.attempt((entries) =>
        readEntries(entries, blocks, fileUse, summary?.files),
      ) ?? [],
    folders: settings.optional('folders', (entries) => readEntries(entries, blocks, folderUse, summary?.folders)) ?? [],
    constants,
    schemaFiles: schemas.files,
    ignore: settings.optional('ignore', readGlobList) ?? [],
    gitignore: settings.optional('gitignore', (flag) => flag.boolean()) ?? false,
    fixtures: settings.optional('fixtures', readFixtures) ?? 'fixtures',
    limits: settings.optional('limits', readLimits) ?? DEFAULT_LIMITS,
    hooks: readHooks(settings.get('hooks'), form),
    tools: readTools(settings.get('tools'), blocks),
    budget: settings.optional('budget', readBudget) ?? {},
    answer: settings.optional('answer', (answer) => blocks.compile(answer, { kind: 'answer', mayBeRow: false }).block),
    measures: settings.optional('measures', (measures) => readMeasures(measures, blocks)) ?? [],
    compileBlock: (setting, kind) => blocks.compile(setting, { kind, mayBeRow: kind === 'file' }).block,
  };
  if (!summary) blocks.checkUnused();
  return contract;
}

function checkTop(top: Setting): Setting {
  const version = top.get('contract');
  if (!version) top.note(`"contract": ${VERSION} is missing; add it at the top`);
  else if (isExact(version.data) && compare(version.data, VERSION) > 0) {
    // Stop here: this version cannot judge the rest.
    version.refuse(
      `this contract is in format ${show(version.data)}, and this checker reads format ${VERSION}; upgrade contract-check`,
    );
  } else if (version.data !== VERSION) version.attempt(() => version.refuseKind(`the number ${VERSION}`));
  return top.object([...TOP_KEYS, ...NOTE_KEYS]);
}

function readConstants(setting: Setting): [string, Value][] {
  return setting.entries('an object of names and values', (constant) => [
    checkName(constant),
    new Value(constant.data),
  ]);
}

function readFixtures(setting: Setting): string {
  const folder = posix.normalize(setting.text('the path of a folder')).replace(/^\/|\/$/g, '');
  return folder === '.' || folder === ''
    ? setting.refuse('"fixtures" cannot be the root itself; name a folder')
    : folder;
}

function readLimits(setting: Setting): Limits {
  setting.object(Object.keys(DEFAULT_LIMITS));
  const read = (key: keyof Limits): number => setting.optional(key, (limit) => limit.positive()) ?? DEFAULT_LIMITS[key];
  const depth = setting.optional('depth', (limit) => limit.count() || limit.positive()) ?? DEFAULT_LIMITS.depth;
  return { data_mb: read('data_mb'), text_mb: read('text_mb'), depth, seconds: read('seconds') };
}
