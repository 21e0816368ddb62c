import { existsSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { Argument, Option } from 'commander';
import contractSchema from '../../../schemas/contract.schema.json' with { type: 'json' };
import type { Contracts } from '../../contract/discover.js';
import { CONTRACT_NAMES } from '../../contract/names.js';
import { disk } from '../../files/disk.js';
import { GitIgnore } from '../../files/git/ignore.js';
import { askGit } from '../../files/git/run.js';
import { holdersOf, pathWithin } from '../../files/paths.js';
import { saveFile } from '../../files/save.js';
import { Tree } from '../../files/tree.js';
import type { DataObject } from '../../model/data.js';
import { escapeControls, listed, plural } from '../../model/wording.js';
import { SetupError } from '../../util/errors.js';
import type { CommandDefinition, Invocation } from '../define.js';
import { EXIT_OK } from '../exit.js';
import { COPY_FOLDER } from '../install/copy.js';
import type { Host } from '../terminal.js';
import { fixtureFor } from './fixture.js';
import { inferContract } from './infer.js';
import { notesOn } from './notes.js';
import { printJson, printYaml } from './print.js';
import { collectSamples } from './samples.js';
import { starterIn } from './starter.js';
import { readTemplate } from './templates.js';

interface InitFlags {
  readonly stdout?: boolean;
  readonly yaml?: boolean;
  readonly template?: string;
}

const INSTALLED_SCHEMA = 'node_modules/contract-check/schemas/contract.schema.json';
const COPIED_SCHEMA = `${COPY_FOLDER}/contract.schema.json`;

/** The contract and fixtures to write, and the text to print. */
interface Scaffold {
  /** The contract's text, starting with the keys of `top`. */
  contract(top: DataObject): string;
  /** By path, from the folder of fixtures. */
  readonly fixtures: ReadonlyMap<string, Buffer | string>;
  /** For each copied fixture file, the path of its original. */
  readonly originals?: ReadonlyMap<string, string>;
  /** Ends the sentence "Wrote contract.json". */
  readonly source: string;
  readonly notes: readonly string[];
}

export const initCommand: CommandDefinition<InitFlags> = {
  name: 'init',
  description: "write a contract that today's good outputs keep",
  argument: new Argument('[paths...]', 'files or folders of good outputs (default: this folder)'),
  options: [
    new Option('--yaml', 'write contract.yaml, and not contract.json'),
    new Option('--template <name>', 'start from a finished contract, such as skills, research-report or ledger'),
    new Option('--stdout', 'only print it'),
  ],
  run: runInit,
};

function runInit({ args: paths, flags, project: { contracts }, host }: Invocation<InitFlags>): number {
  const tree = new Tree(host.cwd, disk);
  const isYaml = flags.yaml || flags.template !== undefined;
  const name = isYaml ? 'contract.yaml' : 'contract.json';
  if (flags.template !== undefined && paths.length > 0)
    throw new SetupError('a template learns nothing from files; leave out --template or the paths');
  if (!flags.stdout) assertNoContract(name, tree, contracts);
  // An existing `fixtures` folder may have another use in the project.
  const fixtures =
    contracts.isRoot(tree.root) || !tree.find('fixtures') ? 'fixtures' : unusedName('contract-fixtures', tree);
  const scaffold =
    flags.template === undefined ? fromSamples(paths, isYaml, tree, contracts, host) : fromTemplate(flags.template);
  const schema = existsSync(INSTALLED_SCHEMA) ? INSTALLED_SCHEMA : COPIED_SCHEMA;
  const link = flags.stdout && !existsSync(schema) ? undefined : `./${schema}`;
  const text =
    (isYaml && link ? `# yaml-language-server: $schema=${link}\n` : '') +
    scaffold.contract({
      ...(!isYaml && link && { $schema: link }),
      contract: 1,
      ...(fixtures !== 'fixtures' && { fixtures }),
    });
  if (flags.stdout) {
    host.stdout.write(text);
    host.stderr.write(scaffold.notes.map((note) => `\n${note}`).join(''));
    return EXIT_OK;
  }
  for (const [path, content] of scaffold.fixtures) {
    const original = scaffold.originals?.get(path);
    const mode = original === undefined ? undefined : statSync(tree.absolute(original)).mode & 0o777;
    saveFile(tree.absolute(`${fixtures}/${path}`), content, mode);
  }
  if (schema === COPIED_SCHEMA) saveFile(tree.absolute(schema), `${JSON.stringify(contractSchema, null, 2)}\n`);
  saveFile(tree.absolute(name), text);
  const folders = [...new Set(Array.from(scaffold.fixtures.keys(), (path) => `${fixtures}/${path.split('/')[0]}/`))];
  const saved = `Saved ${plural(scaffold.fixtures.size, 'file')} in ${listed(folders)}, to test it on.`;
  host.stdout.write(
    [
      `Wrote ${name}${scaffold.source}.\n${saved}\n`,
      ...gitIgnoreWarnings(scaffold, tree, fixtures),
      NEXT_STEPS,
      ...scaffold.notes,
    ].join('\n'),
  );
  return EXIT_OK;
}

/** An output that git ignores may be private. If its copy is ignored too, clones will lack the fixture. */
function gitIgnoreWarnings({ originals = new Map() }: Scaffold, tree: Tree, fixtures: string): string[] {
  const paths = [...originals].flatMap(([copy, original]) => [original, `${fixtures}/${copy}`]);
  const byGit = askGit(tree.root, ['check-ignore', '-z', '--stdin'], { input: paths.join('\0') })?.split('\0');
  // The folder may not be a repository yet.
  const gitignore = new GitIgnore(tree, true);
  const isIgnored = (path: string): boolean =>
    byGit?.includes(path) ?? [path, ...holdersOf([path])].some((each) => each !== '' && gitignore.names(each));
  const ignored = [...originals.values()].filter(isIgnored);
  if (ignored.length === 0) return [];
  const [names, copies] = [
    escapeControls(listed(ignored, 'and', 5)),
    ignored.length === 1 ? 'its copy' : 'their copies',
  ];
  const areCopiesIgnored = [...originals.keys()].some((copy) => isIgnored(`${fixtures}/${copy}`));
  const where = areCopiesIgnored
    ? `and ${copies} in ${fixtures}/ too, which only \`git add -f\` would add`
    : `but not ${copies} in ${fixtures}/`;
  return [
    `Git ignores ${names}, ${where}.\nLook for private data there, and in the contract, before you commit them.\n`,
  ];
}

function fromSamples(
  paths: readonly string[],
  isYaml: boolean,
  tree: Tree,
  contracts: Contracts,
  host: Host,
): Scaffold {
  const starts = paths.map((path) => resolveSamplePath(path, tree));
  const samples = collectSamples(tree, starts.length > 0 ? starts : [''], contracts);
  const { documents, unreadable } = samples;
  for (const { path, problems } of unreadable)
    host.stderr.write(`Left out ${escapeControls(path)}: ${problems[0]?.message ?? 'it nests too deeply'}\n`);
  if (documents.length === 0 && unreadable.length > 0 && starts.length > 0)
    throw new SetupError('none of the samples can be read');
  const draft = documents.length > 0 ? inferContract(samples) : undefined;
  const { entries, fixture } = draft
    ? { entries: draft.entries, fixture: fixtureFor(draft.kinds, samples) }
    : starterIn(starts.find((start) => start !== '') ?? 'out');
  const count = Object.values(entries).flatMap((each) => Object.keys(each as DataObject)).length;
  return {
    contract: (top) => (isYaml ? printYaml({ ...top, ...entries }) : `${printJson({ ...top, ...entries })}\n`),
    fixtures: new Map(Array.from(fixture, ([path, content]) => [`sample/${path}`, content])),
    originals: new Map(Array.from(draft ? fixture.keys() : [], (path) => [`sample/${path}`, path])),
    source: draft
      ? `: ${plural(count, 'entry', 'entries')}, from ${plural(documents.length, 'file')}`
      : ' as a starter, since there were no outputs to learn from. For a finished one, pass --template',
    notes: notesOn(samples, draft),
  };
}

function fromTemplate(name: string): Scaffold {
  const { contract, fixtures } = readTemplate(name);
  return {
    contract: (top) => contract.replace('contract: 1\n', printYaml(top)),
    fixtures,
    source: ` from the template ${name}`,
    notes: [],
  };
}

const NEXT_STEPS = `Read it, and change what does not fit. Then run:
  contract check            to check every output
  contract test             to check the fixtures
  contract mutate           to see what it would miss
  contract install claude   to let the agent fix its own output (or another client, git or github)
`;

function assertNoContract(name: string, tree: Tree, contracts: Contracts): void {
  const present = CONTRACT_NAMES.filter((each) => tree.find(each));
  if (contracts.isRoot(tree.root))
    throw new SetupError(
      `this folder has a contract already, ${present.join(' or ')}; to see what init would write, pass --stdout`,
    );
  if (present.includes(name))
    throw new SetupError(
      `${name} is another tool's file; ${name.endsWith('.json') ? 'pass --yaml' : 'leave out --yaml'}`,
    );
}

function resolveSamplePath(path: string, tree: Tree): string {
  const within = pathWithin(tree.root, resolve(tree.root, path));
  if (within === undefined)
    throw new SetupError(`${escapeControls(path)} lies outside this folder; run init in a folder above your outputs`);
  const entry = tree.find(within);
  if (!entry) throw new SetupError(`${escapeControls(path)} does not exist`);
  if (entry.kind === 'blocked') throw new SetupError(`${escapeControls(path)} cannot be read: ${entry.reason}`);
  return within;
}

function unusedName(path: string, tree: Tree, number = 1): string {
  const name = number === 1 ? path : `${path}-${number}`;
  return tree.find(name) ? unusedName(path, tree, number + 1) : name;
}
