import { createRequire } from 'node:module';
import { join } from 'node:path';
import type * as Aimock from '@copilotkit/aimock';
import { mapTexts } from '../../guard/redact.js';
import { messageOf, quietly } from '../../model/errors.js';
import { toJson } from '../../model/json.js';
import { plural } from '../../model/wording.js';
import { InfraError } from '../finding.js';
import { fillIn, type Placeholders } from '../process/command.js';
import type { ScriptStep } from '../suite/suite.js';
import type { Endpoint } from './endpoint.js';

const AIMOCK = '@copilotkit/aimock';
const ASIDE = 'Scripted.';

/** A model that says the steps in turn, whatever it is asked. */
export async function serveScript(steps: readonly ScriptStep[], values: Placeholders): Promise<Endpoint> {
  const mock = new (loadAimock(values.root).LLMock)({ host: '127.0.0.1', port: 0, logLevel: 'silent' });
  let served = 0;
  let hasOfferedTools = false;
  mock.addFixture({
    match: { predicate: () => true },
    response: ({ tools = [] }) => {
      // Beside its task, a client asks for titles and summaries, and offers no tools then. Some ask for one first.
      if (hasOfferedTools && tools.length === 0 && served < steps.length - 1) return { content: ASIDE };
      if (!hasOfferedTools && tools.length > 0) [hasOfferedTools, served] = [true, 0];
      // An agent that is sent back after the last step hears it again.
      const step = steps[Math.min(served++, steps.length - 1)] as ScriptStep;
      if ('text' in step) return { content: fillIn(step.text, values) };
      const input = mapTexts(JSON.parse(toJson(step.input)), (text) => fillIn(text, values));
      return { toolCalls: [{ id: `call_${served}`, name: step.tool, arguments: JSON.stringify(input) }] };
    },
  });
  const origin = await mock.start();
  return {
    origins: { anthropic: origin, openai: origin },
    async close() {
      await mock.stop();
      const advice = served === 0 ? '; it must take its endpoint from ANTHROPIC_BASE_URL or OPENAI_BASE_URL' : '';
      const message = `the agent asked for ${served} of the script's ${plural(steps.length, 'step')}${advice}`;
      return { unusedSteps: served < steps.length ? message : undefined };
    },
  };
}

/** From the project, or else from beside this package. */
function loadAimock(root: string): typeof Aimock {
  for (const folder of [root, __dirname]) {
    const load = createRequire(join(folder, 'index.js'));
    if (!quietly(() => load.resolve(AIMOCK))) continue;
    try {
      return load(AIMOCK) as typeof Aimock;
    } catch (error) {
      throw new InfraError(`${AIMOCK} does not load: ${messageOf(error)}`);
    }
  }
  throw new InfraError(`"script" needs the package ${AIMOCK}; install it with: npm install --save-dev ${AIMOCK}`);
}
