// `contract-check/matchers`, for `expect.extend` in Vitest and Jest.
import type * as Api from './api.js';

export function toKeepContract(
  text: string | Uint8Array,
  contract: Api.Contract,
  path: string,
  options?: Api.CheckOptions,
): { pass: boolean; message(): string } {
  // It throws for a path that no entry matches, so that `.not` fails there too.
  const { findings } = contract.checkText(path, text, options);
  const errors = findings.filter(({ severity }) => severity === 'error');
  const lines = errors.map(
    ({ file, line, message, hint, code }) => `\n${file}:${line}: ${message}${hint ? `. ${hint}` : ''} [${code}]`,
  );
  return {
    pass: errors.length === 0,
    message: () =>
      errors.length === 0
        ? `expected ${path} to break its contract, but it has no errors`
        : `expected ${path} to keep its contract, but:${lines.join('')}`,
  };
}
