import type * as Draft7 from 'ajv';
import type * as Draft2019 from 'ajv/dist/2019.js';
import type * as Draft2020 from 'ajv/dist/2020.js';
import type * as Standalone from 'ajv/dist/standalone';
import type addFormats from 'ajv-formats';
import { type Data, identityOf, memberOf, textAt } from '../../../model/data.js';
import { formatDecimal } from '../../../numbers/decimal.js';
import type { Exact } from '../../../numbers/exact.js';
import { compileRegex } from '../../../util/regex.js';
import type { Originals } from './plain.js';

export type Ajv = Draft7.Ajv;
export type SchemaError = Draft7.ErrorObject;
export type SchemaDraft = 'draft-07' | '2019-09' | '2020-12';

/** For each bound, the side on which a number must lie, and whether the bound is exclusive. */
const BOUNDS = {
  minimum: [1, false],
  maximum: [-1, false],
  exclusiveMinimum: [1, true],
  exclusiveMaximum: [-1, true],
} as const;

// Ajv takes longer to load than the rest of the checker, so only a contract with a `schema` loads Ajv.
function loadAjv(): typeof Draft7 {
  return require('ajv') as typeof Draft7;
}

function classOf(draft: SchemaDraft): new (options: Draft7.Options) => Ajv {
  if (draft === '2019-09') return (require('ajv/dist/2019') as typeof Draft2019).Ajv2019;
  return draft === '2020-12' ? (require('ajv/dist/2020') as typeof Draft2020).Ajv2020 : loadAjv().Ajv;
}

/** Given `originals`, the validators compare exactly, and must be called with a `Validation` as `this`. */
export function createAjv(draft: SchemaDraft, originals?: Originals): Ajv {
  const ajv = new (classOf(draft))({
    allErrors: true,
    verbose: true,
    ownProperties: true,
    passContext: true,
    logger: false,
    // Misspelt keywords are found by our own walk. The rest of strict mode refuses valid schemas.
    strict: false,
    validateSchema: false,
    ignoreKeywordsWithRef: draft === 'draft-07',
    code: {
      source: true,
      regExp: Object.assign((source: string) => compileRegex(source), { code: 'compileRegex' }),
      process: withAppendedErrors,
    },
  });
  (require('ajv-formats') as typeof addFormats)(ajv);
  if (originals) useExactKeywords(ajv, originals);
  for (const keyword of ['anyOf', 'oneOf', 'contains']) markBranches(ajv, keyword);
  collectPatternKeysApart(ajv);
  if (draft !== 'draft-07') trackEvaluatedExactly(ajv);
  return ajv;
}

/** The validator as the text of a module, which runs without Ajv. */
export function standaloneCode(ajv: Ajv, validator: Draft7.ValidateFunction): string {
  const { default: generate } = require('ajv/dist/standalone') as typeof Standalone;
  return withAppendedErrors(generate(ajv, validator));
}

/** The error, if compilation failed because a referenced schema is missing. */
export function missingReference(error: unknown): Draft7.MissingRefError | undefined {
  return error instanceof loadAjv().MissingRefError ? error : undefined;
}

function definitionOf(ajv: Ajv, keyword: string): Draft7.CodeKeywordDefinition {
  return ajv.getKeyword(keyword) as Draft7.CodeKeywordDefinition;
}

/** Hands the keywords that compare values to the `Validation` that the validator is called on. */
function useExactKeywords(ajv: Ajv, originals: Originals): void {
  const { _, stringify } = loadAjv();
  const argumentsOf = ({ data, it }: Draft7.KeywordCxt): Draft7.Code =>
    _`${data}, ${it.parentData}, ${it.parentDataProperty}`;
  for (const keyword of ['const', 'enum']) {
    const definition = definitionOf(ajv, keyword);
    const { code } = definition;
    definition.code = (context, ruleType) => {
      const written = memberOf(originals.get(context.parentSchema) ?? context.parentSchema, keyword) as Data;
      const choices = keyword === 'enum' ? (written as Data[]) : [written];
      if (choices.every((choice) => choice === null || typeof choice !== 'object')) code(context, ruleType);
      else context.pass(_`${stringify(choices.map(identityOf))}.includes(this.identity(${argumentsOf(context)}))`);
    };
  }
  for (const [keyword, [side, isExclusive]] of Object.entries(BOUNDS)) {
    const definition = definitionOf(ajv, keyword);
    const exactBound = ({ parentSchema }: Draft7.KeywordCxt): string =>
      formatDecimal(memberOf(originals.get(parentSchema) ?? parentSchema, keyword) as Exact);
    definition.code = (context) => {
      const { data, schemaCode: bound } = context;
      // Rounding keeps the order of two numbers, so only equal doubles need their digits.
      const order = _`(${data} === ${bound} ? this.order(${argumentsOf(context)}, ${exactBound(context)}) : ${data} - ${bound})`;
      context.pass(isExclusive ? _`${order} * ${side} > 0` : _`${order} * ${side} >= 0`);
    };
    const comparison = `${side > 0 ? '>' : '<'}${isExclusive ? '' : '='}`;
    definition.error = {
      message: keyword,
      params: (context) => _`{comparison: ${comparison}, limit: ${exactBound(context as Draft7.KeywordCxt)}}`,
    };
  }
  definitionOf(ajv, 'multipleOf').code = (context) =>
    context.pass(_`this.isMultiple(${argumentsOf(context)}, ${context.schema})`);
  definitionOf(ajv, 'uniqueItems').code = (context) => {
    if (context.schema !== true) return;
    context.gen.forOf('repeat', _`this.repeats(${context.data})`, (repeat) =>
      context.error(false, { i: _`${repeat}[0]`, j: _`${repeat}[1]` }),
    );
  };
}

/** Ajv copies its whole list of errors for each `$ref` that fails, which is quadratic. */
function withAppendedErrors(source: string): string {
  return source.replace(
    / : vErrors\.concat\(([\w.]+\.errors)\);/g,
    ' : $1.reduce((all, one) => (all.push(one), all), vErrors);',
  );
}

/**
 * Ajv puts the errors of all branches in one flat list, where branches behind a `$ref` cannot be told apart. So the
 * keyword's own error gets `marks`: the error count before each branch and after the last.
 */
function markBranches(ajv: Ajv, keyword: string): void {
  const { _, Name } = loadAjv();
  const errorCount = new Name('errors');
  const definition = definitionOf(ajv, keyword);
  const { code, error } = definition;
  const marksOf = new WeakMap<object, Draft7.Name>();
  definition.code = (context, ruleType) => {
    const marks = context.gen.const('marks', _`[]`);
    const subschema = context.subschema.bind(context);
    marksOf.set(context, marks);
    context.subschema = (application, valid) => {
      context.gen.code(_`${marks}.push(${errorCount})`);
      return subschema(application, valid);
    };
    code(context, ruleType);
  };
  definition.error = {
    message: error?.message ?? keyword,
    params(context) {
      const own = typeof error?.params === 'function' ? error.params(context) : _`{}`;
      return _`{...${own}, marks: [...${marksOf.get(context)}, ${errorCount}]}`;
    },
  };
}

/**
 * Ajv's `patternProperties` writes into the set of evaluated keys, and throws if a branch left that set undefined or
 * `true`. So the keyword gets a separate set, which is merged in afterwards.
 */
function collectPatternKeysApart(ajv: Ajv): void {
  const { _, Name } = loadAjv();
  const definition = definitionOf(ajv, 'patternProperties');
  const { code } = definition;
  definition.code = (context, ruleType) => {
    const { gen, it } = context;
    const earlier = it.props;
    if (!(earlier instanceof Name)) return code(context, ruleType);
    const matched = gen.const('matched', _`{}`);
    it.props = matched;
    code(context, ruleType);
    it.props = earlier;
    gen.assign(earlier, _`${earlier} === true || {...${earlier}, ...${matched}}`);
  };
}

/** Ajv's record of the keys and items that were evaluated goes wrong where a branch fails. */
function trackEvaluatedExactly(ajv: Ajv): void {
  const { _, Name, stringify } = loadAjv();
  const wrap = (keyword: string, before: (context: Draft7.KeywordCxt) => void): void => {
    const definition = definitionOf(ajv, keyword);
    const { code } = definition;
    definition.code = (context, ruleType) => {
      before(context);
      code(context, ruleType);
    };
  };
  // Ajv declares these variables inside the first branch that holds. If no branch holds, all earlier work is lost.
  const declare = ({ gen, it }: Draft7.KeywordCxt): void => {
    if (it.props !== true && !(it.props instanceof Name)) it.props = gen.var('props', stringify(it.props ?? {}));
    if (it.items !== true && !(it.items instanceof Name)) it.items = gen.var('items', it.items ?? 0);
  };
  for (const keyword of ['anyOf', 'oneOf', 'dependentSchemas', 'dependencies']) wrap(keyword, declare);
  // Ajv counts what a failed `if` evaluated, and does not run an `if` that has no `then` or `else`.
  const condition = definitionOf(ajv, 'if');
  const { code } = condition;
  condition.code = (context, ruleType) => {
    declare(context);
    const [subschema, merge] = [context.subschema.bind(context), context.mergeEvaluated.bind(context)];
    let isValid: Draft7.Name | undefined;
    context.subschema = (application, valid) => {
      isValid ??= valid;
      return subschema(application, valid);
    };
    context.mergeEvaluated = (evaluated, toName) =>
      toName ? merge(evaluated, toName) : context.mergeValidEvaluated(evaluated, isValid as Draft7.Name);
    code(context, ruleType);
    if (isValid) return;
    const silentIf = { keyword: 'if', compositeRule: true, createErrors: false, allErrors: false } as const;
    context.mergeEvaluated(context.subschema(silentIf, context.gen.name('holds')));
    context.reset();
  };
  // `true` means all items, which Ajv would take for the index 1.
  wrap('unevaluatedItems', ({ gen, it }) => {
    if (it.items instanceof Name)
      it.items = gen.const('count', _`${it.items} === true ? Infinity : (${it.items} || 0)`);
  });
}

/** One file may be named by several URLs, as with and without `.json`, and Ajv refuses to add its `$id` twice. */
export function addSchema(ajv: Ajv, schema: Data, url: string): void {
  const id = textAt(schema, '$id')?.replace(/#$/, '');
  const known = id === undefined ? undefined : (ajv.schemas[id] ?? ajv.refs[id]);
  if (known) ajv.refs[url] = known;
  else ajv.addSchema(schema as Draft7.AnySchema, url);
}
