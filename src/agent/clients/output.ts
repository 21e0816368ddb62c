import type { Data } from '../../model/data.js';
import { toText } from '../../model/json.js';

/** The hook's output, in the same terms for every client. */
export interface Message {
  /** For the model, with a tool's result or at the start of a session. */
  readonly context?: string | undefined;
  /** Takes the place of a tool's result, in the client's own form. */
  readonly replacement?: Data | undefined;
  /** Blocks the stop, and tells the model why. */
  readonly block?: string | undefined;
  /** Denies the call, and tells the model why. */
  readonly denial?: string | undefined;
  /** A client that can ask the user shows them this, in place of the denial. */
  readonly question?: string | undefined;
  /** For the user. */
  readonly notice?: string | undefined;
}

/** Returns the hook's standard output. `eventName` is the client's name for the event. */
export type OutputWriter = (message: Message, eventName: string) => string;

/** One line of JSON, or nothing if every key is undefined. */
export function jsonLine(output: object): string {
  const text = JSON.stringify(output);
  return text === '{}' ? '' : `${text}\n`;
}

/** Codex reads this form too, and drops the whole output if any key is unknown. */
export const claudeOutput: OutputWriter = (
  { context, replacement, block, denial, question, notice },
  hookEventName,
) => {
  const specific =
    context || replacement !== undefined
      ? { additionalContext: context, updatedToolOutput: replacement }
      : denial && { permissionDecision: question ? 'ask' : 'deny', permissionDecisionReason: question ?? denial };
  return jsonLine({
    decision: block && 'block',
    reason: block,
    hookSpecificOutput: specific && { hookEventName, ...specific },
    systemMessage: notice,
  });
};

/** For a client that replaces a result only with the reason for a refusal, and then drops any other feedback. */
export function replacingReason({ replacement, context }: Message): string {
  const opening = "The tool did run. This is its result, without what the project's contract hides:";
  return [opening, toText(replacement ?? ''), context].filter(Boolean).join('\n');
}
