import type { RootedContract } from '../contract/resolve.js';
import { markdownFormat } from '../documents/markdown.js';
import { checkValue } from '../engine/check-value.js';
import type { Finding } from '../model/finding.js';

/** The findings of the contract's `answer` on a final message. */
export function checkAnswer({ contract, root }: RootedContract, text: string): Finding[] {
  return checkValue({
    contract,
    root,
    blocks: contract.answer ? [contract.answer] : [],
    name: 'answer',
    text,
    format: markdownFormat,
  });
}
