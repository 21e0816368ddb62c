import { createInterface } from 'node:readline';
import { programOf, startClient } from '../drive.js';

function itemFor({ say, shell, write, content, tool, input, namespace }, number) {
  if (tool)
    return {
      type: 'function_call',
      call_id: `call_${number}`,
      namespace,
      name: tool,
      arguments: JSON.stringify(input),
    };
  if (say)
    return { type: 'message', role: 'assistant', id: `msg_${number}`, content: [{ type: 'output_text', text: say }] };
  const patch = `*** Begin Patch\n*** Add File: ${write}\n${content?.replace(/^/gm, '+')}\n*** End Patch\n`;
  const call = shell
    ? `tools.exec_command(${JSON.stringify({ cmd: shell, login: false })})`
    : `tools.apply_patch(${JSON.stringify(patch)})`;
  return {
    type: 'custom_tool_call',
    call_id: `call_${number}`,
    name: 'exec',
    input: `text(JSON.stringify(await ${call}));`,
  };
}

/** Asks Codex for the key and hash of each hook, which is what a person's approval stores. */
async function listHooks(project, env) {
  const server = startClient(programOf('codex'), ['app-server'], { cwd: project.root, env });
  const send = (message) => server.stdin.write(`${JSON.stringify(message)}\n`);
  send({ id: 1, method: 'initialize', params: { clientInfo: { name: 'test', version: '1' } } });
  for await (const line of createInterface({ input: server.stdout })) {
    const { id, result } = JSON.parse(line);
    if (id === 1) send({ id: 2, method: 'hooks/list', params: { cwds: [project.root] } });
    if (id !== 2) continue;
    server.stdin.end();
    await new Promise((resolve) => server.on('exit', resolve));
    return result.data.flatMap(({ hooks }) => hooks);
  }
  throw new Error('codex app-server ended without listing its hooks');
}

export const codex = {
  name: 'codex',
  args: (prompt) => ['exec', prompt],
  env: () => ({ SCRIPTED_KEY: 'dummy' }),
  async prepare(project, url, env) {
    const config = `model_provider = "scripted"
approval_policy = "never"
sandbox_mode = "danger-full-access"
check_for_update_on_startup = false
[analytics]
enabled = false
[model_providers.scripted]
name = "scripted"
base_url = "${url}/v1"
wire_api = "responses"
env_key = "SCRIPTED_KEY"
[projects.${JSON.stringify(project.root)}]
trust_level = "trusted"
`;
    project.write({ '../home/.codex/config.toml': config });
    const approvals = (await listHooks(project, env)).map(
      ({ key, currentHash }) => `[hooks.state.${JSON.stringify(key)}]\ntrusted_hash = "${currentHash}"\n`,
    );
    project.write({ '../home/.codex/config.toml': config + approvals.join('') });
  },
  isTurn: (url) => url === '/v1/responses',
  stream: (step, number) => [
    { type: 'response.created', response: { id: `resp_${number}` } },
    { type: 'response.output_item.done', item: itemFor(step, number) },
    { type: 'response.completed', response: { id: `resp_${number}` } },
  ],
};
