import { Document } from '../documents/document.js';
import { SectionValue } from '../documents/section-value.js';
import { countCodePoints, isObject, type Key } from '../model/data.js';
import { EVERY_ELEMENT, formatPath, isWildcard, type Wildcard } from '../model/path.js';
import type { Place } from '../model/place.js';
import { AbsentValue, ListValue, UnreadableInput, UnreadableValue, type Value } from '../model/value.js';
import { cut, keysToShow, plural, show } from '../model/wording.js';
import { toDouble } from '../numbers/decimal.js';
import { isExact, isInteger } from '../numbers/exact.js';
import { nearest } from '../util/nearest.js';
import type { Evaluate, Frame } from './scope.js';
import { bodyOf, fileFacts } from './specials.js';
import { isNode, type PathNode } from './syntax.js';
import { derive, displayName, Unevaluable, wrongType } from './unevaluable.js';

/** Follows the steps of one path from its base. */
export class PathReader {
  private readonly found: Value[] = [];
  private readonly failures: Unevaluable[] = [];
  private readonly foundKeys: (string | undefined)[] = [];

  constructor(
    private readonly node: PathNode,
    private readonly frame: Frame,
    private readonly soft: boolean,
    private readonly evaluate: Evaluate,
    /** Keeps an unreadable element in the result as a stand-in, and goes on with the other elements. */
    private readonly isLenient = false,
  ) {}

  read(base: Value): Value {
    const { steps } = this.node;
    let value = base;
    for (let index = 0; index < steps.length; index++) {
      if (!isWildcard(steps[index])) value = this.step(value, index);
      else if (value.data === null && this.isSoftAt(index - 1)) return value;
      else {
        this.collect(value, index, undefined);
        return this.collected(value);
      }
    }
    return value;
  }

  /** Whether the result of the step at `index` may be absent. The base is at -1. */
  private isSoftAt(index: number): boolean {
    return this.soft || index >= this.node.softFrom;
  }

  /** Gathers what the steps from `index` on give, flattening every wildcard. */
  private collect(value: Value, index: number, key: string | undefined): void {
    const step = this.node.steps[index];
    if (step === undefined) {
      if (value.data === null && this.node.softFrom < index) return;
      this.found.push(value);
      this.foundKeys.push(key);
    } else if (!isWildcard(step)) {
      this.collect(this.step(value, index), index + 1, key);
    } else if (value.data !== null || !this.isSoftAt(index - 1)) {
      const keys = step === EVERY_ELEMENT ? undefined : value.keys();
      this.spread(value, step, index).forEach((member, position) => {
        try {
          this.collect(member, index + 1, keys?.[position] ?? key);
        } catch (error) {
          if (error instanceof UnreadableInput && this.isLenient) this.keepStandIn(error);
          else if (error instanceof Unevaluable) this.failures.push(error);
          else throw error;
        }
      });
    }
  }

  private keepStandIn({ value }: UnreadableInput): void {
    this.found.push(value.opaque);
    this.foundKeys.push(undefined);
  }

  private collected({ place }: Value): Value {
    const value = new ListValue(this.found, place, this.foundKeys);
    const [first, ...others] = this.failures;
    if (!first) return value;
    throw new Unevaluable(first.message, { ...first.blame, others, partial: { path: this.node.text, value } });
  }

  private spread(value: Value, wildcard: Wildcard, index: number): readonly Value[] {
    if (this.isLenient && value instanceof UnreadableValue && value.damage.parts) return value.damage.parts.members();
    if (wildcard === EVERY_ELEMENT ? Array.isArray(value.data) : isObject(value.data)) return value.members();
    throw wrongType(value, this.textBefore(index), wildcard === EVERY_ELEMENT ? 'a list' : 'an object');
  }

  private step(value: Value, index: number): Value {
    const key = this.keyAt(index);
    const { data } = value;
    if (data === null && this.isSoftAt(index - 1)) return value;
    const special = this.builtInMember(value, key);
    if (special) return special;
    if (typeof key === 'number' ? !Array.isArray(data) : !isObject(data)) throw this.notAHolderError(value, key, index);
    const member = value.member(key);
    if (member) return member;
    if (this.isSoftAt(index)) return new AbsentValue(this.placeOfAbsent(value, key));
    throw this.missingMemberError(value, key, index);
  }

  private builtInMember(value: Value, key: Key): Value | undefined {
    const { data } = value;
    if (key === 'length' && Array.isArray(data)) return derive(data.length, value);
    if (key === 'length' && typeof data === 'string') return derive(countCodePoints(data), value);
    const document = key === '$file' || key === '$body' ? Document.of(value) : undefined;
    if (!document) return undefined;
    return key === '$file' ? fileFacts(document, this.frame.scope.environment) : new SectionValue(bodyOf(document));
  }

  private keyAt(index: number): Key {
    const step = this.node.steps[index];
    if (step === undefined || !isNode(step)) return step as Key;
    const value = this.evaluate(step, this.frame);
    if (typeof value.data === 'string') return value.data;
    if (isExact(value.data) && isInteger(value.data)) return toDouble(value.data);
    throw wrongType(value, step.text, 'text or a whole number');
  }

  /** A computed list has no place for a missing element, so the finding goes on the list. */
  private placeOfAbsent(holder: Value, key: Key): Place | undefined {
    return holder instanceof ListValue ? holder.place : holder.place?.child(key);
  }

  private missingMemberError(holder: Value, key: Key, index: number): Unevaluable {
    const place = this.placeOfAbsent(holder, key);
    const step = this.node.steps[index];
    if (Array.isArray(holder.data)) {
      const fromEnd = Number(key) < 0 ? ` (from the end, write .slice(${key})[0])` : '';
      const size = plural(holder.data.length, 'element');
      const name = displayName(holder, this.textBefore(index));
      return new Unevaluable(`${name} has ${size}, and so no [${key}]${fromEnd}`, { place });
    }
    const near = nearest(String(key), keysToShow(holder.data));
    const aside = near === undefined ? '' : ` (there is ${show(near)})`;
    if (place) return new Unevaluable(`${place.name} is missing${aside}`, { place });
    // A constant lacks the key, so the finding goes on the field that the key came from.
    const source = step !== undefined && isNode(step) ? this.evaluate(step, this.frame).place : undefined;
    return new Unevaluable(`${cut(this.textBefore(index))} has no ${show(key)}${aside}`, { place: source });
  }

  private notAHolderError(value: Value, key: Key, index: number): Unevaluable {
    if (typeof key === 'number') return wrongType(value, this.textBefore(index), 'a list');
    const ofEach = Array.isArray(value.data)
      ? ` (for that of each element, write ${cut(formatPath([EVERY_ELEMENT, key]))})`
      : '';
    if (key !== 'length') return wrongType(value, this.textBefore(index), `an object${ofEach}`);
    const isPerElement = this.node.steps.slice(0, index).some(isWildcard);
    const advice = isPerElement ? ` (to count the elements, write length(${this.textBefore(index)}))` : '';
    return wrongType(value, this.textBefore(index), `a list or text${advice}`);
  }

  private textBefore(index: number): string {
    const { base, steps } = this.node;
    const parts = steps.slice(0, index).map((step) => (isNode(step) ? `[${step.text}]` : formatPath([step])));
    const text = base.text + parts.map((part) => (part.startsWith('[') ? part : `.${part}`)).join('');
    return text.replace(/^\$\./, '');
  }
}
