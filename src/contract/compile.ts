import { posix } from 'node:path';
import type { CodeCache } from '../cache/code-cache.js';
import { SchemaCompiler } from '../directives/shape/schema/compile.js';
import { readSchemaOptions } from '../directives/shape/schema/options.js';
import type { FileSource } from '../files/source.js';
import { DEFAULT_LIMITS, type Limits } from '../model/limits.js';
import { Value } from '../model/value.js';
import { show } from '../model/wording.js';
import { compare, isExact } from '../numbers/exact.js';
import type { SettingsFile } from '../settings/file.js';
import { mergeSettings } from '../settings/merged.js';
import { Setting } from '../settings/setting.js';
import { readBudget, readHooks, readMeasures, readTools } from './agent-settings.js';
import { BlockCompiler } from './blocks.js';
import type { Contract } from './contract.js';
import { fileUse, folderUse, readEntries } from './entries.js';
import { Layers } from './extends.js';
import { formOf, NOTE_KEYS, TOP_KEYS } from './form.js';
import { readGlobList } from './glob-list.js';
import { checkName } from './lets.js';
import { Severities } from './severities.js';
import { type ContractSummary, loadSummary, saveSummary } from './summary.js';

const VERSION = 1;

/** Throws a ContractError with every mistake in the file and those it extends, which it names from `cwd`. */
export function compileContract(file: SettingsFile, source: FileSource, cwd: string, cache?: CodeCache): Contract {
  const layers = new Layers(file, source, cwd);
  const tops = layers.files.flatMap((each) => layers.topOf(each).attempt(checkTop) ?? []);
  if (layers.isIncomplete || tops.length < layers.files.length) layers.refuseIfMistaken();
  const summary = cache && loadSummary(cache, source, file.path, file.bytes);
  const options = merged(tops, 'schemas')?.attempt((setting) => readSchemaOptions(setting, file.path));
  const schemas = new SchemaCompiler(source, file.path, options, cache);
  const contract = readContract(layers, tops, schemas, summary?.hasSchemaFiles ? undefined : summary);
  layers.refuseIfMistaken(schemas.files);
  if (cache && !summary) saveSummary(cache, layers.files, contract);
  return contract;
}

/** The flat form is all `files`, and has no other settings. */
function settingsIn(tops: readonly Setting[]): Setting[] {
  return tops.filter(({ data }) => formOf(data) === 'versioned');
}

function merged(tops: readonly Setting[], key: string): Setting | undefined {
  return mergeSettings(settingsIn(tops).map((top) => top.get(key)));
}

/** A `summary` shows that the contract loaded before without mistakes, so its entries are compiled only when needed. */
function readContract(layers: Layers, tops: Setting[], schemas: SchemaCompiler, summary?: ContractSummary): Contract {
  const [own] = layers.files as [SettingsFile];
  const settings = mergeSettings(settingsIn(tops)) ?? new Setting({}, layers.mistakes);
  const constants = new Map(merged(tops, 'constants')?.attempt(readConstants));
  const severities = new Severities(merged(tops, 'severities'));
  const blocks = new BlockCompiler(constants, merged(tops, 'blocks'), schemas, severities);
  const files = tops.map((top) => (formOf(top.data) === 'flat' ? top : top.get('files')));
  const folders = settingsIn(tops).map((top) => top.get('folders'));
  const contract: Contract = {
    file: own.path,
    extended: layers.extended,
    locate({ file }, keys) {
      const holder = layers.files.find(({ path }) => path === file) ?? own;
      return { file: holder.path, line: holder.positionOf(keys).line };
    },
    files: readEntries(files, blocks, fileUse, summary?.files),
    folders: readEntries(folders, blocks, folderUse, summary?.folders),
    constants,
    schemaFiles: schemas.files,
    ignore: settings.optional('ignore', readGlobList) ?? [],
    gitignore: settings.optional('gitignore', (flag) => flag.boolean()) ?? false,
    fixtures: settings.optional('fixtures', readFixtures) ?? 'fixtures',
    limits: merged(tops, 'limits')?.attempt(readLimits) ?? DEFAULT_LIMITS,
    hooks: readHooks(merged(tops, 'hooks'), formOf(own.data)),
    tools: readTools(
      settingsIn(tops).flatMap((top) => top.get('tools') ?? []),
      blocks,
    ),
    budget: merged(tops, 'budget')?.attempt(readBudget) ?? {},
    answer: settings.optional('answer', (answer) => blocks.compile(answer, { kind: 'answer', mayBeRow: false })),
    measures: merged(tops, 'measures')?.attempt((measures) => readMeasures(measures, blocks)) ?? [],
    // Only now have all blocks been compiled.
    transcriptUse: summary ? summary.transcriptUse : blocks.transcriptUse,
    compileBlock: (setting, kind) => blocks.compile(setting, { kind, mayBeRow: kind === 'file', isInSuite: true }),
  };
  if (!summary) {
    blocks.checkUnused();
    severities.checkIds();
  }
  return contract;
}

function checkTop(top: Setting): Setting {
  const form = formOf(top.data);
  if (form === 'foreign') top.refuse('this is not a contract: it needs "contract": 1, or else file names as its keys');
  if (form === 'flat') return top;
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
  const read = (key: 'data_mb' | 'text_mb' | 'seconds'): number =>
    setting.optional(key, (limit) => limit.positive()) ?? DEFAULT_LIMITS[key];
  const depth = setting.optional('depth', (limit) => limit.count() || limit.positive()) ?? DEFAULT_LIMITS.depth;
  const setsDataSize = setting.get('data_mb') !== undefined;
  return { setsDataSize, data_mb: read('data_mb'), text_mb: read('text_mb'), depth, seconds: read('seconds') };
}
