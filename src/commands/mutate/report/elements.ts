// A separate chunk, since the script is large and only `--html` needs it.
// @ts-expect-error: the package has types for the module, and the bundler gives its text
import text from 'mutation-testing-elements/mutation-test-elements.js' with { type: 'text' };

export const script: string = text;
