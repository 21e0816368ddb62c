// The prompts and calls of a conversation. Only what a contract's rules read is saved, with secrets masked.

import type { RootedContract } from '../../contract/locator.js';
import { NEVER_ENTERED } from '../../contract/names.js';
import type { TranscriptUse } from '../../contract/transcript-use.js';
import type { RequiredCommand } from '../../expressions/syntax.js';
import { disk } from '../../files/disk.js';
import { nameOf } from '../../files/paths.js';
import { Tree } from '../../files/tree.js';
import { failuresIn, runsIn } from '../../model/commands/runs.js';
import type { Data } from '../../model/data.js';
import type { Transcript } from '../../model/transcript.js';
import { Glob } from '../../util/glob.js';
import { hashOf } from '../../util/hash.js';
import type { TaskEnd } from '../clients/evidence.js';
import { pathsWrittenBy, shellCommandOf } from '../clients/index.js';
import { type Session, STEPS } from '../session.js';
import { statsOf } from '../signature.js';
import { looksRandom, maskCredentials } from './credentials.js';
import { mapTexts } from './redact.js';
import { Secrets } from './secrets.js';
import { type CallStep, type TranscriptStep, transcriptOf } from './transcript.js';

/** The state of the files of an `after`, as a command left them. */
interface Stamp {
  readonly root: string;
  readonly after: string;
  readonly hash: string;
}

type StoredStep = TranscriptStep & {
  readonly stamps?: readonly Stamp[];
  /** Set if part of the step was left out: the hashes of the `TranscriptUse`s that have all they need. */
  readonly serves?: readonly string[] | undefined;
};

const EARLIER_STEPS = 'earlier-steps';
const DROPPED = 'dropped-steps';
/** The limit for `STEPS`. A full `STEPS` file replaces `EARLIER_STEPS`. */
const MAX_FILE_BYTES = 4_000_000;
const MAX_TEXT_LENGTH = 500_000;

/** `rooted` are all the contracts that the step concerns. Each contract may have something to mask. */
export function saveStep({ store, start }: Session, step: TranscriptStep, rooted: readonly RootedContract[]): void {
  const contracts = rooted.map(({ contract }) => contract);
  const size = store.sizeOf(STEPS);
  // The contract began to need steps in the middle of a turn, so the earlier steps are missing.
  if (size === undefined && start?.isPrompted) store.append(STEPS, { kind: 'gap' } satisfies TranscriptStep);
  if ((size ?? 0) > MAX_FILE_BYTES) {
    const drops = store.sizeOf(EARLIER_STEPS) !== undefined;
    store.rename(STEPS, EARLIER_STEPS);
    if (drops) store.replace(DROPPED, { kind: 'gap' } satisfies TranscriptStep);
  }
  const uses = contracts.flatMap(({ transcriptUse }) => transcriptUse ?? []);
  const serves = uses.some(({ readsAll }) => readsAll) ? undefined : uses.map(hashOfUse);
  const read = serves ? partReadBy(uses, step) : step;
  const secrets = new Secrets(contracts.flatMap(({ tools }) => tools.redact));
  if (store.isPersistent)
    secrets.learn(
      Object.fromEntries(
        Object.entries(process.env).filter(([, value = '']) => looksRandom(value) || value.includes('@')),
      ),
    );
  const forStorage = <Part>(part: Part): Part =>
    mapTexts(secrets.maskData(part), (text, field) =>
      shortened(store.isPersistent ? maskCredentials(text, field) : text),
    ) as Part;
  if (read.kind !== 'call') {
    store.append(STEPS, 'text' in read ? { ...read, text: forStorage(read.text), serves } : read);
    return;
  }
  const { input, output } = read;
  const isCut = read.isCut === true || output.length > MAX_TEXT_LENGTH;
  store.append(STEPS, {
    ...read,
    input: forStorage(input),
    output: forStorage(output),
    isCut,
    serves,
    stamps: stampsOf(read, rooted),
  });
}

function hashOfUse(use: TranscriptUse): string {
  return hashOf(JSON.stringify(use));
}

function partReadBy(uses: readonly TranscriptUse[], step: TranscriptStep): TranscriptStep {
  if (step.kind === 'prompt') return { ...step, text: uses.some(({ readsPrompt }) => readsPrompt) ? step.text : '' };
  if (step.kind !== 'call') return step.kind === 'shown' ? { kind: 'shown', text: '' } : step;
  const { tool, input, output } = step;
  const matching = uses.flatMap(({ commands }) => commandsRunBy(step, commands));
  const keepsOutput = [...uses, ...matching].some(({ readsOutput }) => readsOutput);
  const command = shellCommandOf(tool, input);
  // A comment in place of the command keeps the call a shell call.
  const minimalInput: Data =
    command === undefined ? {} : { command: matching.some((each) => each.command) ? command : '#' };
  return {
    ...step,
    input: uses.some(({ readsInput }) => readsInput) ? input : minimalInput,
    output: keepsOutput ? output : (matching.length > 0 && failuresIn(output)) || '',
    writes: step.writes ?? pathsWrittenBy(tool, input),
  };
}

function commandsRunBy({ tool, input }: CallStep, required: readonly RequiredCommand[]): RequiredCommand[] {
  return required.filter((wanted) => runsIn(wanted, tool, shellCommandOf(tool, input)).length > 0);
}

/** The call that started the task, with the task's result. Undefined unless that call is on record. */
export function stepOfTaskEnd({ store }: Session, end: TaskEnd): CallStep | undefined {
  const steps = [EARLIER_STEPS, STEPS].flatMap((name) => store.read<StoredStep>(name));
  const call = steps.findLast((step) => step.kind === 'call' && step.taskId === end.taskId);
  return call?.kind === 'call'
    ? { kind: 'call', tool: call.tool, input: call.input, ...end, isTaskEnd: true }
    : undefined;
}

export function clearSteps({ store }: Session): void {
  for (const name of store.sizeOf(STEPS) === undefined ? [] : [STEPS, EARLIER_STEPS, DROPPED]) store.remove(name);
}

/** Undefined if no step was saved. */
export function loadTranscript({ store }: Session, cwd: string, use: TranscriptUse): Transcript | undefined {
  const own = hashOfUse(use);
  // A step that was saved for other rules may lack what the current rules read.
  const steps = [DROPPED, EARLIER_STEPS, STEPS]
    .flatMap((name) => store.read<StoredStep>(name))
    .flatMap((step): StoredStep[] => (step.serves?.includes(own) === false ? [step, { kind: 'gap' }] : [step]));
  const hashes = new Map<string, string>();
  const isOutdated = ({ root, after, hash }: Stamp): boolean => {
    const key = `${root}\0${after}`;
    if (!hashes.has(key)) hashes.set(key, hashOfFiles(root, after));
    return hashes.get(key) !== hash;
  };
  const start = steps.findLastIndex(({ kind }) => kind === 'prompt');
  const compared = steps.map(({ stamps = [], ...step }, index) =>
    index > start && stamps.length > 0
      ? { ...step, outdatedBy: stamps.filter(isOutdated).map(({ after }) => after) }
      : step,
  );
  const wouldMask = (text: string): boolean => store.isPersistent && maskCredentials(text) !== text;
  return steps.length > 0 ? { ...transcriptOf(compared, cwd), wouldMask } : undefined;
}

/** Keeps the end as well as the start, since the end of an output usually has the outcome. */
function shortened(text: string): string {
  return text.length > MAX_TEXT_LENGTH
    ? `${text.slice(0, MAX_TEXT_LENGTH / 2)}\n…\n${text.slice(-MAX_TEXT_LENGTH / 2)}`
    : text;
}

/** Comparing stamps finds a later change however it was made, and needs no clock. */
function stampsOf(step: CallStep, rooted: readonly RootedContract[]): Stamp[] {
  return rooted.flatMap(({ root, contract: { transcriptUse } }) =>
    commandsRunBy(step, transcriptUse?.commands ?? []).flatMap(({ after }) =>
      after === undefined ? [] : { root, after, hash: hashOfFiles(root, after) },
    ),
  );
}

function hashOfFiles(root: string, after: string): string {
  const [tree, glob] = [new Tree(root, disk), new Glob(after, { anyDepth: true })];
  const signatures = tree
    .below('', ({ path }) => glob.reachesInto(path) && !NEVER_ENTERED.includes(nameOf(path)))
    .flatMap(({ path, kind }) => {
      const stats = kind !== 'folder' && glob.matches(path) ? statsOf(tree.absolute(path)) : undefined;
      return stats ? `${path} ${stats.mtimeMs} ${stats.size}` : [];
    });
  return hashOf(signatures.join('\n'));
}
