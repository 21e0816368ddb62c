import { nameOf } from '../../files/paths.js';
import type { DataObject } from '../../model/data.js';
import { type CopiedField, copiesIn, folderRulesOf, formulasFor } from './across.js';
import { withStatesAsWarnings } from './enums.js';
import { MANY } from './evidence.js';
import { type ExceptedRule, withRulesFromHistory } from './history.js';
import { kindsOf, outputsAmong } from './kinds.js';
import { type LearnedKind, learn } from './learn.js';
import type { Samples } from './samples.js';
import { phrasesFor } from './states.js';
import { type MostlyKeptRule, verifyContract } from './verify.js';

/** A contract that the samples keep, and what it was made from. */
export interface Draft {
  /** `files`, and maybe `folders`. */
  readonly entries: DataObject;
  /** The kinds, with their final blocks. */
  readonly kinds: readonly LearnedKind[];
  /** The globs of the files that do not look like outputs. */
  readonly otherGlobs: readonly string[];
  /** The globs of the text for which no rule was found. */
  readonly ruleless: readonly string[];
  readonly copies: readonly CopiedField[];
  readonly nearMisses: readonly MostlyKeptRule[];
  readonly excepted: readonly ExceptedRule[];
}

/** Proposes many rules, and then runs the engine to drop each rule that a sample breaks. */
export function inferContract(samples: Samples): Draft {
  const all = kindsOf(samples.documents, [...samples.housekeeping, ...samples.setAside]);
  const outputs = samples.isWholeProject ? outputsAmong(all) : all;
  const kinds = outputs.map(learn);
  const copies = copiesIn(kinds);
  const files = new Map(
    kinds.map((kind) => [
      kind.glob,
      { ...kind.block, ...(kind.block.states && { states: phrasesFor(kind, kinds) }) } as DataObject,
    ]),
  );
  for (const [glob, formulas] of formulasFor(copies, kinds)) {
    const block = files.get(glob);
    // A copy comes first, so that a formula which reads it sees the right value.
    files.set(glob, { ...block, computed: { ...formulas, ...(block?.computed as DataObject) } });
  }
  const proposed = { contract: 1, files: Object.fromEntries(files), folders: folderRulesOf(kinds) };
  const { contract, nearMisses } = verifyContract(proposed, samples);
  const kept = (contract.files ?? {}) as DataObject;
  const verified = kinds.map((kind) => ({ ...kind, block: (kept[kind.glob] ?? {}) as DataObject }));
  const { kinds: withHistory, excepted } = withRulesFromHistory(verified, samples);
  const hasRules = ({ block }: LearnedKind): boolean => Object.keys(block).length > 0;
  // A file with no other rule must at least parse. Plain text always parses, so it needs no entry.
  const worthAnEntry = withHistory.filter((kind) => hasRules(kind) || kind.documents[0]?.format.fields);
  const final = (worthAnEntry.length > 0 ? worthAnEntry : withHistory).map((kind) =>
    hasRules(kind) ? kind : { ...kind, block: { format: kind.documents[0]?.format.name } as DataObject },
  );
  const entries = Object.fromEntries(
    final.map((kind) => [
      kind.glob,
      withStatesAsWarnings(isLoose(kind, kinds) ? withProseAsWarnings(kind.block) : kind.block),
    ]),
  );
  return {
    entries: { files: { ...entries, ...kept, ...entries }, ...(contract.folders && { folders: contract.folders }) },
    kinds: final,
    otherGlobs: all.filter((kind) => !outputs.includes(kind)).map(({ glob }) => glob),
    ruleless: withHistory.map(({ glob }) => glob).filter((glob) => !Object.hasOwn(entries, glob)),
    excepted,
    copies,
    nearMisses,
  };
}

const MIN_MIXED_KINDS = 3;

/** In a tree of mixed documents, the few of one folder share their layout by chance. */
function isLoose(kind: LearnedKind, kinds: readonly LearnedKind[]): boolean {
  const isCollection = ({ inProse, glob }: LearnedKind): boolean => inProse.length > 0 && /[*!]/.test(nameOf(glob));
  const peers = kinds.filter((each) => isCollection(each) && each.glob.split('/')[0] === kind.glob.split('/')[0]);
  return isCollection(kind) && kind.documents.length < MANY && peers.length >= MIN_MIXED_KINDS;
}

function withProseAsWarnings({ sections, words, urls, rules = [], ...block }: DataObject): DataObject {
  const own = Object.entries({ sections, words, urls }).filter(([, setting]) => setting !== undefined);
  const inProse = [...(own.length > 0 ? [Object.fromEntries(own) as DataObject] : []), ...(rules as DataObject[])];
  return { ...block, rules: inProse.map((rule) => ({ severity: 'warning', ...rule })) };
}
