/** What the hook has to say, in the same terms for every client. */
export interface Message {
  /** For the model, beside the result of its tool or at its start. */
  readonly context?: string | undefined;
  /** Blocks the stop, and tells the model why. */
  readonly hold?: string | undefined;
  /** Denies the call, and tells the model why. */
  readonly denial?: string | undefined;
  /** For the person. */
  readonly notice?: string | undefined;
}

/** Gives the hook's standard output. `eventName` is as the client sent it. */
export type OutputWriter = (message: Message, eventName: string) => string;

/** One line of JSON, or nothing if every key is undefined. */
export function jsonLine(output: object): string {
  const text = JSON.stringify(output);
  return text === '{}' ? '' : `${text}\n`;
}

/** Codex reads this form too, and drops the whole output for a key that it does not know. */
export const claudeOutput: OutputWriter = ({ context, hold, denial, notice }, hookEventName) => {
  const specific = context
    ? { additionalContext: context }
    : denial && { permissionDecision: 'deny', permissionDecisionReason: denial };
  return jsonLine({
    decision: hold && 'block',
    reason: hold,
    hookSpecificOutput: specific && { hookEventName, ...specific },
    systemMessage: notice,
  });
};
