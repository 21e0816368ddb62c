import type { Contract } from '../../contract/contract.js';
import type { RootedContract } from '../../contract/resolve.js';
import { type Circumstances, checkValue } from '../../engine/check-value.js';
import { markdownFormat } from '../../formats/markdown/index.js';
import type { Finding } from '../../model/finding.js';
import type { Evidence } from '../clients/evidence.js';

/** A client's structured output stands for the message only where the contract reads the answer as data. */
export function answerFor(
  contract: Contract,
  { answer, structuredAnswer }: Pick<Evidence, 'answer' | 'structuredAnswer'>,
): string | undefined {
  return (takesStructuredAnswer(contract) ? structuredAnswer : undefined) ?? answer;
}

/** The findings of the contract's `answer` on a final message. */
export function checkAnswer({ contract, root }: RootedContract, text: string, circumstances: Circumstances): Finding[] {
  return checkValue({
    contract,
    root,
    blocks: contract.answer ? [contract.answer] : [],
    name: 'answer',
    text,
    ...circumstances,
    format: contract.answer?.format ?? markdownFormat,
  });
}

export function takesStructuredAnswer({ answer }: Contract): boolean {
  return answer?.format !== undefined && !answer.format.readProse;
}
