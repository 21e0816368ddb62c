import { CalculatedValue, type Value } from '../model/value.js';
import { halfLastDigit, isFloatNoise, toDouble } from '../numbers/decimal.js';
import { absolute, type Exact, isExact, subtract } from '../numbers/exact.js';

/** Whether a stored number is what the calculation could have given in doubles. */
export function agreesAsDouble(stored: Exact, right: Exact, calculation: Value): boolean {
  const allowed =
    (isExact(calculation.data) ? errorOf(calculation, new Map()) : representationError(right)) +
    representationError(stored);
  return toDouble(absolute(subtract(stored, right))) <= allowed;
}

/** The unit in the last place: the distance from a double of this size to the next double. */
function ulpOf(size: number): number {
  return size === 0 ? 0 : Number.EPSILON * 2 ** Math.floor(Math.log2(size));
}

function representationError(number: Exact): number {
  return Math.max(ulpOf(Math.abs(toDouble(number))) / 2, isFloatNoise(number) ? halfLastDigit(number) : 0);
}

function magnitudeOf({ data }: Value): number {
  return isExact(data) ? Math.abs(toDouble(data)) : 0;
}

/** Each operation adds one ulp of its largest operand or result to the errors of its operands. */
function errorOf(value: Value, known: Map<Value, number>): number {
  if (!(value instanceof CalculatedValue)) return isExact(value.data) ? representationError(value.data) : 0;
  const error = known.get(value) ?? errorOfCalculation(value, known);
  known.set(value, error);
  return error;
}

function errorOfCalculation(value: CalculatedValue, known: Map<Value, number>): number {
  const { operator, operands } = value;
  const [size, sizes] = [magnitudeOf(value), operands.map(magnitudeOf)];
  const errors = operands.map((operand) => errorOf(operand, known));
  const largest = sizes.reduce((most, each) => Math.max(most, each), size);
  const own = ulpOf(largest) * Math.max(1, operands.length - 1);
  if (!['*', '/', '**'].includes(operator)) return errors.reduce((sum, error) => sum + error, own);
  // In a product, the relative errors add up.
  const relative = errors.map((error, index) => (sizes[index] ? error / (sizes[index] as number) : 0));
  const growth =
    operator === '**' ? (relative[0] ?? 0) * (sizes[1] ?? 1) : relative.reduce((sum, each) => sum + each, 0);
  return own + size * growth;
}
