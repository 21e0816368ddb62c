import picocolors from 'picocolors';

export type Colours = ReturnType<typeof picocolors.createColors>;

export function createColours(isOn: boolean): Colours {
  return picocolors.createColors(isOn);
}
