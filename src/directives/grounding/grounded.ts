import { evaluateExpression } from '../../expressions/evaluate.js';
import type { Scope } from '../../expressions/scope.js';
import { type Expression, readsTranscript } from '../../expressions/syntax.js';
import type { DecimalMark } from '../../model/figure.js';
import { Value } from '../../model/value.js';
import { code, cut } from '../../model/wording.js';
import { objectOf, TEXT } from '../../settings/json-schema.js';
import { defineDirective } from '../directive.js';
import { readSelection } from '../forms.js';
import { proseOf } from '../prose/prose-of.js';
import type { Claim, ClaimKind, Filter, SourceIndex } from './claim.js';
import { figures } from './figures.js';
import { quotes } from './quotes.js';
import { describeOccurrence, leavesOf, outside } from './sources.js';
import { urls } from './urls.js';

const KINDS: readonly ClaimKind<Claim>[] = [figures, quotes, urls];

interface Grounding {
  readonly kind: ClaimKind<Claim>;
  readonly sources: Expression;
  readonly decimal: DecimalMark;
  readonly isOnTranscript: boolean;
  /** By the value of the sources, which many records may share. */
  readonly indexes: WeakMap<object, SourceIndex<Claim>>;
}

const NAMES_IN_WORDS: Readonly<Record<string, string>> = { $seen: 'what you were shown or have fetched' };

export const grounded = defineDirective({
  key: 'grounded',
  summary: 'The sources in which each figure, quote or URL of the prose must occur.',
  schema: objectOf(
    Object.fromEntries(KINDS.map(({ key }) => [key, [`An expression for the sources of the ${key}.`, TEXT] as const])),
    { minProperties: 1 },
  ),
  findings: { yieldsTo: ['states', 'totals'] },

  parse(setting, { names }) {
    const keys = KINDS.map(({ key }) => key);
    if (setting.object(keys).memberKeys.length === 0) setting.refuse(`"grounded" is empty; give it ${keys.join(', ')}`);
    return setting.memberKeys.flatMap((key): Grounding[] => {
      const kind = KINDS.find((each) => each.key === key);
      const sources = kind && setting.optional(kind.key, (value) => readSelection(value, names));
      if (!kind || !sources) return [];
      const { decimal = '.' } = names;
      return [{ kind, sources, decimal, isOnTranscript: readsTranscript(sources), indexes: new WeakMap() }];
    });
  },

  check(rule, context) {
    const { scope } = context;
    const { kind, sources } = rule;
    const { claims, index, counts } = lookUp(rule, scope);
    const isPartial = rule.isOnTranscript && scope.environment.transcript?.isPartial === true;
    for (const claim of claims) {
      if (index().find(claim, counts) || !isOwnWork(rule, scope, claim)) continue;
      const near = index().nearest(claim, counts);
      const nearest = near
        ? `; ${kind.nearestLead} ${near.text}, ${describeOccurrence(near.occurrence, sources.text)}`
        : '';
      const where = NAMES_IN_WORDS[sources.text] ?? `the sources, \`${cut(sources.text, 160)}\``;
      const doubt = isPartial ? ' (some of the calls were not kept, so it may be there after all)' : '';
      const advice = sources.text === '$seen' && kind === urls ? 'open the page, or remove the URL' : kind.advice;
      context.report({
        code: 'grounded',
        place: claim.place,
        target: kind.key,
        value: claim.text,
        isWarning: isPartial,
        message: `the ${kind.noun} ${cut(claim.text, 320)} is not in ${where}${doubt}${nearest}; ${advice}`,
      });
    }
  },

  clauses: (rule, mutators) => [
    {
      code: 'grounded',
      target: rule.kind.key,
      mutants: mutators.onProse((section) =>
        rule.kind.inventions.map((text) => mutators.insertParagraph(section, text)),
      ),
      working({ scope }) {
        const { claims, index, counts } = lookUp(rule, scope);
        return claims.flatMap((claim) => {
          const found = index().find(claim, counts);
          return found
            ? `${claim.text} (line ${claim.place.position.line}) is ${describeOccurrence(found, rule.sources.text)}`
            : [];
        });
      },
      listsAll: true,
    },
  ],

  describe: (rules) =>
    rules.map(({ kind, sources }) => kind.instruction(NAMES_IN_WORDS[sources.text] ?? code(sources.text))),
});

function lookUp(rule: Grounding, scope: Scope): { claims: Claim[]; index(): SourceIndex<Claim>; counts: Filter } {
  const [section, sources] = [proseOf(scope), evaluateExpression(rule.sources, scope)];
  return {
    claims: rule.kind.claimsIn(section, rule.decimal),
    index: () => indexOf(rule, sources, () => leavesOf(sources)),
    counts: outside(section),
  };
}

function indexOf({ kind, decimal, indexes }: Grounding, key: object, leaves: () => Value[]): SourceIndex<Claim> {
  const index = indexes.get(key) ?? kind.index(leaves(), decimal);
  indexes.set(key, index);
  return index;
}

/** What a file held before was seen in some other conversation, so only what the agent typed is held to this one. */
function isOwnWork(rule: Grounding, { environment: { transcript } }: Scope, claim: Claim): boolean {
  const typed = rule.isOnTranscript ? transcript?.typed : undefined;
  if (!typed) return true;
  return indexOf(rule, typed, () => typed().map((text) => new Value(text))).find(claim, () => true) !== undefined;
}
