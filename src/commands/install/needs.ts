import type { Client } from '../../agent/clients/client.js';
import { hasToolRules } from '../../agent/guardrails/tools.js';
import type { Contract } from '../../contract/contract.js';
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

export function needsGuard(root: string): boolean {
  return anyContract(root, hasToolRules);
}

export function needsTranscript(root: string): boolean {
  return anyContract(root, ({ transcriptUse }) => transcriptUse);
}

export function blindSpotsOf({ title, blindSpots }: Client, root: string): string[] {
  return needsTranscript(root)
    ? [`No hook of ${title} sees ${blindSpots}, so $seen, $calls and ran do not either.`]
    : [];
}
