import { createRequire } from 'node:module';
import { join } from 'node:path';
import type * as Aimock from '@copilotkit/aimock';
import { mapTexts } from '../../../agent/transcript/redact.js';
import type { DataObject } from '../../../model/data.js';
import { toJson } from '../../../model/json.js';
import { plural } from '../../../model/wording.js';
import { messageOf, orUndefined } from '../../../util/errors.js';
import { InfraError } from '../finding.js';
import { fillIn } from '../suite/placeholders.js';
import type { ScriptStep } from '../suite/runs.js';
import { type Endpoint, MAY_BE_LIVE } from './endpoint.js';

const AIMOCK = '@copilotkit/aimock';
const SIDE_REPLY = 'Scripted.';
const ENDED: ScriptStep = { text: 'The script has ended.', repeats: true };

/** A model that replies with the script's steps in order, whatever the request. */
export async function serveScript(steps: readonly ScriptStep[], root: string, values: DataObject): Promise<Endpoint> {
  const mock = new (loadAimock(root).LLMock)({ host: '127.0.0.1', port: 0, logLevel: 'silent' });
  let [served, modelCalls] = [0, 0];
  let hasOfferedTools = false;
  const last = steps.at(-1) as ScriptStep;
  mock.addFixture({
    match: { predicate: () => true },
    response: ({ tools = [] }) => {
      modelCalls++;
      if (!hasOfferedTools && tools.length > 0) [hasOfferedTools, served] = [true, 0];
      const step = steps[served] ?? (last.repeats ? last : ENDED);
      // Clients also ask for titles and summaries, some before the task. Those requests offer no tools.
      if (hasOfferedTools && tools.length === 0 && !(step === last && 'text' in step)) return { content: SIDE_REPLY };
      served++;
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
      const unused = `the agent asked for ${served} of the script's ${plural(steps.length, 'step')}${modelCalls === 0 ? `; ${MAY_BE_LIVE}` : ''}`;
      const missing =
        'the agent asked again after the last step; end the script with a text, or give that step "repeat: true"';
      return {
        modelCalls,
        unusedSteps: served < steps.length ? unused : undefined,
        missingSteps: served > steps.length && !last.repeats ? missing : undefined,
      };
    },
  };
}

/** Loads aimock from the project, or else from beside this package. */
function loadAimock(root: string): typeof Aimock {
  for (const folder of [root, __dirname]) {
    const load = createRequire(join(folder, 'index.js'));
    if (!orUndefined(() => load.resolve(AIMOCK))) continue;
    try {
      return load(AIMOCK) as typeof Aimock;
    } catch (error) {
      throw new InfraError(`${AIMOCK} does not load: ${messageOf(error)}`);
    }
  }
  throw new InfraError(`"script" needs the package ${AIMOCK}; install it with: npm install --save-dev ${AIMOCK}`);
}
