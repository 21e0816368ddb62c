import { decimalIn } from '../../documents/decimal-mark.js';
import { evaluateItems } from '../../expressions/readable.js';
import type { Scope } from '../../expressions/scope.js';
import { type Expression, readsTranscript } from '../../expressions/syntax.js';
import type { SkipCause } from '../../model/skip.js';
import { type UnreadableValue, Value } from '../../model/value.js';
import { code, cut } from '../../model/wording.js';
import type { DecimalMark } from '../../numbers/grammar.js';
import { object } from '../../settings/declared.js';
import { type Directive, defineDirective } from '../directive.js';
import { SELECTION, type WithNames } from '../forms.js';
import { rawTextOf, skipIfInDoubt } from '../logic/doubt.js';
import { proseOf } from '../prose/prose-of.js';
import type { Claim, ClaimKind, NearMiss, SourceIndex, Support } from './claim.js';
import { dates } from './dates.js';
import { figures } from './figures.js';
import { quotes } from './quotes.js';
import { describeOccurrence, outsideOf, type Sources, sourcesIn, sourcesOfTexts } from './sources.js';
import { citedUrlClaims } from './urls.js';

const KINDS: readonly ClaimKind<Claim>[] = [figures, dates, quotes, citedUrlClaims];

interface Grounding {
  readonly kind: ClaimKind<Claim>;
  readonly sources: Expression;
  readonly decimal: DecimalMark | undefined;
  readonly isOnTranscript: boolean;
  /** Keyed by the value of each item of the sources, which many records may share. */
  readonly indexes: Readonly<Record<DecimalMark, WeakMap<object, IndexedSources>>>;
}

interface IndexedSources {
  readonly index: SourceIndex<Claim>;
  readonly gaps: readonly UnreadableValue[];
  /** The index of the raw text of `gaps`. */
  readonly rawIndex: SourceIndex<Claim>;
}

/** The claims of one record, and the ways to look them up in its sources. */
interface ClaimLookup {
  readonly claims: readonly Claim[];
  find(claim: Claim): Support | undefined;
  nearest(claim: Claim): NearMiss | undefined;
  gaps(): UnreadableValue[];
  /** A source that cannot be read, but whose raw text has the claim. */
  brokenSourceOf(claim: Claim): UnreadableValue | undefined;
}

const CROWDED: SkipCause = {
  kind: 'unevaluable',
  reason: 'the sources have so many numbers that a figure may agree by chance; name its row in the sentence',
};

const UNSUGGESTED: SkipCause = {
  kind: 'unevaluable',
  reason: 'a figure agrees only with a calculation that its sentence does not mention; say how it is worked out',
};

const NAMES_IN_WORDS: Readonly<Record<string, string>> = { $seen: 'what you were shown or have fetched' };

export function grounded(): Directive {
  return defineDirective({
    key: 'grounded',
    summary: 'The sources in which each figure, date, quote or URL of the prose must occur.',
    findings: { yieldsTo: ['states', 'totals', 'facts'] },

    setting: object(
      Object.fromEntries(KINDS.map(({ key }) => [key, SELECTION.key(`An expression for the sources of the ${key}.`)])),
      { isFilled: true },
    ).map((given, setting, { names: { decimal } }: WithNames) =>
      setting.memberKeys.flatMap((key): Grounding[] => {
        const [kind, sources] = [KINDS.find((each) => each.key === key), given[key]];
        const indexes = { '.': new WeakMap(), ',': new WeakMap() };
        return kind && sources ? [{ kind, sources, decimal, isOnTranscript: readsTranscript(sources), indexes }] : [];
      }),
    ),

    check(rule, context) {
      const { scope } = context;
      const { kind, sources } = rule;
      const { claims, find, nearest: nearestTo, gaps, brokenSourceOf } = lookUp(rule, scope);
      const transcript = rule.isOnTranscript ? scope.environment.inputs.transcript : undefined;
      for (const claim of claims) {
        const { verdict } = claim;
        if (verdict?.holds) continue;
        if (verdict) {
          // If an end is not in the sources, that is the fault.
          if (verdict.premises.every(find) && wasTypedByAgent(rule, scope, claim))
            context.report({
              code: 'grounded',
              place: claim.place,
              target: kind.key,
              value: claim.text,
              message: verdict.text,
            });
          continue;
        }
        const support = find(claim);
        if (support?.isByChance) context.skip(support.working ? UNSUGGESTED : CROWDED);
        if (support) continue;
        const isHidden = transcript?.wouldMask?.(claim.text);
        if (!isHidden && !wasTypedByAgent(rule, scope, claim)) continue;
        const broken = brokenSourceOf(claim);
        if (broken) {
          context.skip(broken.cause);
          continue;
        }
        const near = nearestTo(claim);
        const nearest = near
          ? `; ${kind.nearMissPrefix} ${near.text}, ${describeOccurrence(near.occurrence, sources.text)}`
          : '';
        const where = NAMES_IN_WORDS[sources.text] ?? `the sources, \`${cut(sources.text, 160)}\``;
        const unkept = isHidden ? 'it seems to hold a secret, and those are not kept' : transcript?.whyPartial;
        const doubt = unkept
          ? ` (${unkept}, so it may be there after all)`
          : skipIfInDoubt(context, gaps(), claim.text);
        const advice =
          sources.text === '$seen' && kind === citedUrlClaims ? 'open the page, or remove the URL' : kind.advice;
        context.report({
          code: 'grounded',
          place: claim.place,
          target: kind.key,
          value: claim.text,
          isWarning: doubt !== '',
          message: `the ${claim.noun ?? kind.noun} ${cut(claim.text, 320)} is not in ${where}${doubt}${nearest}; ${advice}`,
        });
      }
    },

    clauses: (rule, mutators) => [
      {
        code: 'grounded',
        target: rule.kind.key,
        mutants: mutators.onProse((section) =>
          rule.kind.inventedClaims.map((text) => mutators.insertParagraph(section, text)),
        ),
        working({ scope }) {
          const { claims, find } = lookUp(rule, scope);
          return claims.flatMap((claim) => {
            const found = claim.verdict ? undefined : find(claim);
            const where = found && describeOccurrence(found, rule.sources.text);
            const working = claim.verdict?.holds
              ? claim.verdict.text
              : found?.working
                ? `${found.working}, from the row ${where}`
                : where;
            const doubt = found?.isByChance ? ', perhaps by chance' : '';
            return working ? `${claim.text} (line ${claim.place.position.line}) is ${working}${doubt}` : [];
          });
        },
        showsAllWorking: true,
      },
    ],

    describe: (rules) =>
      rules.map(({ kind, sources }) => kind.instruction(NAMES_IN_WORDS[sources.text] ?? code(sources.text))),
  });
}

function lookUp(rule: Grounding, scope: Scope): ClaimLookup {
  const [section, items] = [proseOf(scope), evaluateItems(rule.sources, scope)];
  const isEligible = outsideOf(section);
  const all = (): IndexedSources[] => items.map((item) => cachedIndex(rule, scope, item, () => sourcesIn(item)));
  return {
    claims: rule.kind.claimsIn(section, decimalIn(scope.file, rule.decimal)),
    find(claim) {
      let byChance: Support | undefined;
      for (const { index } of all()) {
        const found = index.find(claim, isEligible);
        if (found && !found.isByChance) return found;
        byChance ??= found;
      }
      return byChance;
    },
    nearest: (claim) =>
      all()
        .flatMap(({ index }) => index.nearest(claim, isEligible) ?? [])
        .sort((a, b) => a.distance - b.distance)[0],
    gaps: () => all().flatMap(({ gaps }) => gaps),
    brokenSourceOf: (claim) =>
      all().flatMap(({ gaps, rawIndex }) => {
        const found = rawIndex.find(claim, ({ source }) => source.place?.origin.path !== section.place.origin.path);
        return gaps.filter(({ place }) => place === found?.source.place);
      })[0],
  };
}

function cachedIndex(rule: Grounding, { file }: Scope, key: object, read: () => Sources): IndexedSources {
  const decimal = decimalIn(file, rule.decimal);
  const indexes = rule.indexes[decimal];
  const known = indexes.get(key);
  if (known) return known;
  const sources = read();
  const { gaps } = sources;
  const rawTexts = sourcesOfTexts(gaps.map((gap) => new Value(rawTextOf(gap), gap.place)));
  const indexed = { index: rule.kind.index(sources, decimal), gaps, rawIndex: rule.kind.index(rawTexts, decimal) };
  indexes.set(key, indexed);
  return indexed;
}

/** A file's earlier text came from another conversation, so only what the agent typed must match this transcript. */
function wasTypedByAgent(rule: Grounding, scope: Scope, claim: Claim): boolean {
  const typed = rule.isOnTranscript ? scope.environment.inputs.transcript?.typed : undefined;
  if (!typed) return true;
  const { index } = cachedIndex(rule, scope, typed, () => sourcesOfTexts(typed().map((text) => new Value(text))));
  return index.find(claim, () => true) !== undefined;
}
