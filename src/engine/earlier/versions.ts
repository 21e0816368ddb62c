import type { ContractRoot } from '../../contract/root.js';
import type { EarlierVersion, Inputs } from '../../expressions/inputs.js';
import { once } from '../../util/once.js';

/** A root as it is, and as it was. */
export interface Versions {
  readonly today: ContractRoot;
  /** Undefined if there is no earlier version. It is looked for on the first call. */
  earlier(): (EarlierVersion & { readonly root: ContractRoot }) | undefined;
}

export function versionsOf(today: ContractRoot, { before }: Inputs): Versions {
  const earlier = once(() => {
    const version = before?.(today.tree.root, today.options.isFixture === true);
    return version && { ...version, root: today.withSource(version.source) };
  });
  return { today, earlier };
}
