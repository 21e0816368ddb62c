import type { Client, EventKind } from '../../agent/clients/client.js';
import { hasToolRules } from '../../agent/guardrails/tools.js';
import type { Contract } from '../../contract/contract.js';
import { changesResults } from '../../contract/contract.js';
import { Contracts } from '../../contract/discover.js';
import { rootsBelow } from '../../contract/governing.js';
import { disk } from '../../files/disk.js';
import { orUndefined } from '../../util/errors.js';

/** Skips a contract that does not load, which `doctor` reports separately. */
function anyContract(root: string, test: (contract: Contract) => unknown): boolean {
  const contracts = new Contracts(disk, root);
  return [root, ...rootsBelow(root, contracts)].some((folder) => {
    const contract = orUndefined(() => contracts.nearest(folder));
    return contract !== undefined && test(contract);
  });
}

/** Each hook costs time, so these two are installed only for a contract that needs them. */
export function needlessEvents(root: string): EventKind[] {
  return [
    ...(anyContract(root, hasToolRules) ? [] : ['before tool' as const]),
    ...(anyContract(root, ({ transcriptUse }) => transcriptUse?.readsAll) ? [] : ['instructions' as const]),
  ];
}

export function needsEveryCall(root: string): boolean {
  return anyContract(root, (contract) => contract.transcriptUse ?? changesResults(contract));
}

export function blindSpotsOf({ title, blindSpots }: Client, root: string): string[] {
  return anyContract(root, ({ transcriptUse }) => transcriptUse)
    ? [`No hook of ${title} sees ${blindSpots}, so $seen, $calls and ran do not either.`]
    : [];
}
