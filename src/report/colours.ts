import type Picocolors from 'picocolors';

export type Colours = ReturnType<typeof Picocolors.createColors>;

/** Every style leaves its text as it is. */
const NO_COLOURS = new Proxy({}, { get: () => String }) as Colours;

/** The library opens `process.stdout` as it loads, which takes 5 ms for a pipe. */
export function createColours(isOn: boolean): Colours {
  return isOn ? (require('picocolors') as typeof Picocolors).createColors(true) : NO_COLOURS;
}
