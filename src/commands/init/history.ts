import { join } from 'node:path';
import { ENTRY_GLOB } from '../../contract/entry-match.js';
import { contractFromJson } from '../../contract/from-json.js';
import { ContractRoot } from '../../contract/root.js';
import type { Document } from '../../documents/document.js';
import { Project } from '../../engine/project.js';
import { parseDate } from '../../expressions/functions/dates.js';
import type { FindEarlier } from '../../expressions/inputs.js';
import { disk } from '../../files/disk.js';
import { overlay } from '../../files/overlay.js';
import type { FileSource } from '../../files/source.js';
import { Tree } from '../../files/tree.js';
import { type DataObject, identityOf, isScalar } from '../../model/data.js';
import { toJson } from '../../model/json.js';
import { EVERY_VALUE, isWildcard, type Path, pathText } from '../../model/path.js';
import { groupBy } from '../../util/collections.js';
import { orUndefined } from '../../util/errors.js';
import { Glob } from '../../util/glob.js';
import { fromHead } from '../earlier.js';
import { type Commit, commitsChanging } from './commits.js';
import { isUsual } from './evidence.js';
import { allFields, commonType, type FieldSamples, valuesOf, wordsOfKey } from './fields.js';
import type { LearnedKind } from './learn.js';
import type { Samples } from './samples.js';
import { isNamedAsId } from './shape.js';
import { expressionFor } from './terms.js';

// Proposes the rules on changes that the samples' history has kept.

/** A rule on changes, for the records that `each` and `key` give. */
interface Candidate {
  readonly kind: LearnedKind;
  readonly records: { readonly each?: string; readonly key?: string };
  readonly rule: DataObject;
  /** The rule under `unique` that the key makes needless. */
  readonly unique?: string;
}

/** A rule that held through the history, but for a few commits. */
export interface ExceptedRule {
  readonly glob: string;
  readonly rule: DataObject;
  readonly total: number;
  readonly exceptions: readonly string[];
  readonly isProposed: boolean;
}

const MIN_COMMITS = 5;
/** A rule that more of the commits broke is not worth a word. */
const MAX_SHARE_NAMED = 0.2;

/** The kinds with more rules in their blocks. */
export function withRulesFromHistory(
  kinds: readonly LearnedKind[],
  { tree }: Samples,
): { kinds: LearnedKind[]; excepted: ExceptedRule[] } {
  const globs = new Map(kinds.map((kind) => [kind, new Glob(kind.glob, ENTRY_GLOB)]));
  const tops = new Set(kinds.flatMap(({ documents }) => documents.map(({ path }) => path.split('/')[0] as string)));
  const isWanted = (path: string): boolean => [...globs.values()].some((glob) => glob.matches(path));
  const commits = orUndefined(() => commitsChanging(tree.root, [...tops], isWanted)) ?? [];
  // Only a commit that changes or removes a file could have broken a rule inside that file.
  const testsOf = ({ kind, records, rule }: Candidate): Commit[] =>
    commits.filter(({ before, after }) =>
      [...before.keys(), ...(rule.keep && isOnFiles(kind, records) ? after.keys() : [])].some((path) =>
        globs.get(kind)?.matches(path),
      ),
    );
  const candidates = kinds.flatMap(candidatesFor).filter((each) => testsOf(each).length >= MIN_COMMITS);
  if (candidates.length === 0) return { kinds: [...kinds], excepted: [] };

  const brokenBy = replayerOf(candidates, tree);
  const brokenToday = brokenBy(tree, fromHead());
  // The commits are replayed in a folder that is not there, so that they hold no other files.
  const root = join(tree.root, '(a commit)');
  const sourceOf = (files: Commit['before']): FileSource =>
    overlay(disk, new Map(Array.from(files, ([path, bytes]) => [join(root, path), bytes])));
  const broken = new Map(
    commits.map((commit) => [
      commit,
      brokenBy(new Tree(root, sourceOf(commit.after)), () => ({ source: sourceOf(commit.before) })),
    ]),
  );
  const near = candidates.flatMap((candidate) => {
    const tests = testsOf(candidate);
    const exceptions = tests.filter((commit) => broken.get(commit)?.has(candidate)).map(({ name }) => name);
    const isNear = !brokenToday.has(candidate) && exceptions.length <= tests.length * MAX_SHARE_NAMED;
    const isProposed = isUsual(tests.length - exceptions.length, tests.length);
    return isNear ? { ...candidate, total: tests.length, exceptions, isProposed } : [];
  });
  const held = near.filter(({ isProposed }) => isProposed);
  // Where nothing is ever changed, there is no need to say more.
  const isLog = (kind: LearnedKind): boolean => held.some((each) => each.kind === kind && each.rule.append_only);
  const needed = held.filter(({ kind, rule }) => rule.append_only || !kind.documents[0]?.rows || !isLog(kind));
  return {
    kinds: kinds.map((kind) => ({
      ...kind,
      block: blockWith(
        kind.block,
        needed.filter((each) => each.kind === kind),
      ),
    })),
    excepted: near.flatMap((each) =>
      each.exceptions.length > 0 && (needed.includes(each) || !each.isProposed)
        ? { ...each, glob: each.kind.glob }
        : [],
    ),
  };
}

function isOnFiles({ documents }: LearnedKind, { each }: Candidate['records']): boolean {
  return each === undefined && !documents[0]?.rows;
}

function candidatesFor(kind: LearnedKind): Candidate[] {
  const { root, documents } = kind;
  const { rows, format } = documents[0] as Document;
  const lists = [...allFields(root)].filter(
    ({ path, members }) => path.findIndex(isWildcard) === path.length - 1 && path.length > 0 && members.length > 0,
  );
  const onRecords = [root, ...(rows ? [] : lists)].flatMap((field): Candidate[] => {
    const { path } = field;
    const isFile = field === root && !rows;
    const id = path.at(-1) === EVERY_VALUE ? undefined : keyFieldOf(field, isFile);
    if (isFile ? documents.length < 2 : !id && path.at(-1) !== EVERY_VALUE) return [];
    const within = ({ path: whole }: FieldSamples): Path => whole.slice(path.length);
    const records = {
      ...(path.length > 0 && {
        each: expressionFor(path)
          .replace(/^\$\[\]$/, '[]')
          .replace(/^\*$/, '$.*'),
      }),
      ...(id && { key: expressionFor(within(id)) }),
    };
    const fixed = field.members.filter((member) => member !== id && mayBeFixed(member));
    const rules = [{ keep: true }, ...fixed.map((member) => ({ frozen: [pathText(within(member))] }))];
    return rules.map((rule) => ({ kind, records, rule, ...(id && { unique: expressionFor(id.path) }) }));
  });
  return [
    ...onRecords,
    ...(rows || (format.readProse && !format.isDataOnly) ? [{ kind, records: {}, rule: { append_only: true } }] : []),
  ];
}

/** An id; or, in a list, the first text that never repeats. */
function keyFieldOf({ members }: FieldSamples, isFile: boolean): FieldSamples | undefined {
  const distinct = members.filter((member) => {
    const values = valuesOf(member);
    return member.isExpected && values.every(isScalar) && new Set(values.map(identityOf)).size === values.length;
  });
  const isText = (member: FieldSamples): boolean => !isFile && commonType(member) === 'string' && !isDates(member);
  return distinct.find((member) => isNamedAsId(member, member === members[0])) ?? distinct.find(isText);
}

/** A status that has not changed yet will change, so only what describes one record is proposed as frozen. */
function mayBeFixed(field: FieldSamples): boolean {
  const values = valuesOf(field);
  const isDescriptive = ['string', 'array'].includes(commonType(field) ?? '');
  const isVaried = new Set(values.map(identityOf)).size > Math.max(1, values.length * 0.75);
  return field.isExpected && isDescriptive && (isVaried || /\bcreated\b/.test(wordsOfKey(field)));
}

function isDates(field: FieldSamples): boolean {
  return valuesOf(field).every((value) => parseDate(String(value).slice(0, 10)));
}

/** Gives the candidates that the files break. Each is a block whose id is its index. */
function replayerOf(
  candidates: readonly Candidate[],
  { root, source }: Tree,
): (tree: Tree, before: FindEarlier) => Set<Candidate | undefined> {
  const files = Array.from(
    groupBy(candidates, ({ kind }) => kind),
    ([{ glob, block }, own]) => {
      const rules = own.map((each) => ({ id: String(candidates.indexOf(each)), ...each.records, ...each.rule }));
      return [glob, { ...(block.decimal && { decimal: block.decimal }), rules }];
    },
  );
  const contract = contractFromJson(toJson({ contract: 1, files: Object.fromEntries(files) }), root, source);
  return (tree, before) => {
    const loaded = new Project({ cwd: root, inputs: { before } }).load(new ContractRoot(contract, tree));
    const { unmerged } = loaded.stream(loaded.targets);
    return new Set(unmerged.map(({ finding }) => candidates[Number(finding.rule ?? -1)]));
  };
}

function blockWith(block: DataObject, candidates: readonly Candidate[]): DataObject {
  const { rules = [], unique = [], ...own } = block;
  const blocks = Array.from(
    groupBy(candidates, ({ records }) => records.each),
    ([, alike]): DataObject => {
      const frozen = alike.flatMap(({ rule }) => (rule.frozen as string[] | undefined) ?? []);
      const keys = Object.assign({}, ...alike.map(({ records }) => records), ...alike.map(({ rule }) => rule));
      return { ...keys, ...(frozen.length > 0 && { frozen }) };
    },
  );
  const lists = {
    unique: (unique as string[]).filter((text) => !candidates.some((each) => each.unique === text)),
    rules: [...(rules as DataObject[]), ...blocks.filter(({ each }) => each)],
  };
  return {
    ...own,
    ...blocks.find(({ each }) => !each),
    ...Object.fromEntries(Object.entries(lists).filter(([, { length }]) => length > 0)),
  };
}
