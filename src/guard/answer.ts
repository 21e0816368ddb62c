import { checkValue } from '../engine/check-value.js';
import type { Finding } from '../model/finding.js';
import type { Authority } from './tools.js';

/** The findings of the contract's `answer` on a final message. */
export function checkAnswer({ contract, root }: Authority, text: string): Finding[] {
  return checkValue({
    contract,
    root,
    blocks: contract.answer ? [contract.answer] : [],
    name: 'answer',
    text,
    format: 'markdown',
  });
}
