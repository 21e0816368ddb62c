import type { CodeCache } from '../cache/code-cache.js';
import { SchemaCompiler } from '../directives/shape/schema/compile.js';
import type { FileSource } from '../files/source.js';
import { show } from '../model/wording.js';
import { compare, isExact } from '../numbers/exact.js';
import type { SettingsFile } from '../settings/file.js';
import { mergeSettings } from '../settings/merged.js';
import type { Setting } from '../settings/setting.js';
import { readTools } from './agent-settings.js';
import { BlockCompiler } from './blocks.js';
import type { Contract } from './contract.js';
import { fileUse, folderUse, readEntries } from './entries.js';
import { Layers } from './extends.js';
import { formOf } from './form.js';
import { Severities } from './severities.js';
import { type ContractSummary, loadSummary, saveSummary } from './summary.js';
import { TOP, VERSION } from './top.js';

/** Under `extends`, each key inside these settings is taken from the nearest file that has it. */
const MERGED_BY_KEY = ['schemas', 'constants', 'severities', 'blocks', 'limits', 'hooks', 'budget', 'measures'];

/** Throws a ContractError with every mistake in the file and the files it extends. Files are named from `cwd`. */
export function compileContract(file: SettingsFile, source: FileSource, cwd: string, cache?: CodeCache): Contract {
  const layers = new Layers(file, source, cwd, cache);
  const tops = layers.files.flatMap((each) => layers.topOf(each).attempt(checkTop) ?? []);
  if (layers.isIncomplete || tops.length < layers.files.length) layers.throwIfMistakes();
  const summary = cache && loadSummary(cache, source, file.path, file.bytes);
  const settings = mergeSettings(settingsIn(tops), MERGED_BY_KEY);
  const options = TOP.member(settings, 'schemas', file.path);
  const schemas = new SchemaCompiler(source, file.path, options, cache);
  const contract = readContract(layers, tops, settings, schemas, summary?.hasSchemaFiles ? undefined : summary);
  layers.throwIfMistakes(schemas.files);
  if (cache && !summary) saveSummary(cache, layers.files, contract);
  return contract;
}

/** The flat form is all `files`, and has no other settings. */
function settingsIn(tops: readonly Setting[]): Setting[] {
  return tops.filter(({ data }) => formOf(data) === 'versioned');
}

/** A `summary` shows that the contract loaded before without mistakes, so its entries are compiled only when needed. */
function readContract(
  layers: Layers,
  tops: Setting[],
  settings: Setting | undefined,
  schemas: SchemaCompiler,
  summary?: ContractSummary,
): Contract {
  const [own] = layers.files as [SettingsFile];
  const constants = new Map(TOP.member(settings, 'constants'));
  const severities = new Severities(TOP.member(settings, 'severities'));
  const blocks = new BlockCompiler(constants, TOP.member(settings, 'blocks'), schemas, severities);
  const hooks = TOP.member(settings, 'hooks');
  const files = tops.map((top) => (formOf(top.data) === 'flat' ? top : top.get('files')));
  const folders = settingsIn(tops).map((top) => top.get('folders'));
  const contract: Contract = {
    file: own.path,
    extended: layers.extended,
    locate({ file }, keys) {
      const layer = layers.files.find(({ path }) => path === file) ?? own;
      return { file: layer.path, line: layer.positionOf(keys).line };
    },
    files: readEntries(files, blocks, fileUse, summary?.files),
    folders: readEntries(folders, blocks, folderUse, summary?.folders),
    constants,
    schemaFiles: schemas.files,
    ignore: TOP.member(settings, 'ignore'),
    gitignore: TOP.member(settings, 'gitignore'),
    fixtures: TOP.member(settings, 'fixtures'),
    limits: TOP.member(settings, 'limits'),
    hooks: formOf(own.data) === 'flat' ? { ...hooks, scope: 'folder' } : hooks,
    tools: readTools(
      settingsIn(tops).flatMap((top) => top.get('tools') ?? []),
      blocks,
    ),
    budget: TOP.member(settings, 'budget'),
    answer: TOP.member(settings, 'answer')?.attempt((answer) =>
      blocks.compile(answer, { kind: 'answer', mayBeRow: false }),
    ),
    measures: TOP.member(settings, 'measures', { names: blocks.topNames }).flat(),
    // Must come after every key that compiles a block.
    transcriptUse: summary ? summary.transcriptUse : blocks.transcriptUse,
    compileBlock: (setting, kind) => blocks.compile(setting, { kind, mayBeRow: kind === 'file' }),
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
    // This checker cannot judge the rest of a newer format.
    version.refuse(
      `this contract is in format ${show(version.data)}, and this checker reads format ${VERSION}; upgrade contract-check`,
    );
  } else if (version.data !== VERSION) version.attempt(() => version.refuseType(`the number ${VERSION}`));
  return TOP.checkKeys(top);
}
