import type { Contract } from '../../contract/contract.js';
import type { RootedContract } from '../../contract/locator.js';
import type { Checked } from '../../engine/check-text.js';
import type { Project } from '../../engine/project.js';
import { markdownFormat } from '../../formats/markdown/index.js';
import type { Evidence } from '../clients/evidence.js';

/** A client's structured output stands for the message only where the contract reads the answer as data. */
export function answerFor(
  contract: Contract,
  { answer, structuredAnswer }: Pick<Evidence, 'answer' | 'structuredAnswer'>,
): string | undefined {
  return (takesStructuredAnswer(contract) ? structuredAnswer : undefined) ?? answer;
}

/** Checks a final message against the contract's `answer`. */
export function checkAnswer(project: Project, rooted: RootedContract, text: string): Checked {
  const { answer } = rooted.contract;
  return project.checkText(rooted, {
    name: 'answer',
    text,
    format: answer?.format ?? markdownFormat,
    blocks: answer ? [answer] : [],
  });
}

export function takesStructuredAnswer({ answer }: Contract): boolean {
  return answer?.format !== undefined && !answer.format.readProse;
}
