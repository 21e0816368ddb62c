// Runs a real client in a temporary project: a cleared environment, an empty HOME, a dummy key and a scripted model.
import { spawn } from 'node:child_process';
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';
import { orUndefined } from '../../src/util/errors.js';
import { PROMPT, startModel } from './model.js';

export const programOf = (name) => fileURLToPath(new URL(`node_modules/.bin/${name}`, import.meta.url));

/** `proxy` is a scripted model, which refuses to pass anything on. */
export const offlineEnv = (proxy) => ({ HTTP_PROXY: proxy, HTTPS_PROXY: proxy, NO_PROXY: '127.0.0.1' });

export function startClient(program, args, options) {
  const child = spawn(program, args, { ...options, detached: true });
  // OpenCode exits without waiting for its last hook, which would write into the project while that is being removed.
  onTestFinished(() => void orUndefined(() => process.kill(-child.pid, 'SIGKILL')));
  return child;
}

/** `talk` gets the client's process, to type into. */
export async function drive(client, project, steps, { cwd = '.', args = [], helperSteps, talk } = {}) {
  const { url, requests, helperRequests } = await startModel(client, steps, helperSteps);
  const env = {
    PATH: `${dirname(process.execPath)}:/usr/bin:/bin`,
    HOME: project.env.HOME,
    ...offlineEnv(url),
    ...client.env(url),
  };
  await client.prepare?.(project, url, env);
  const child = startClient(client.program ?? programOf(client.name), [...client.args(PROMPT), ...args], {
    cwd: project.path(cwd),
    env,
  });
  if (talk) talk(child);
  else child.stdin.end();
  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.on('data', (chunk) => {
      output += chunk;
    });
  }
  const status = await new Promise((resolve) => child.on('close', resolve));
  return { status, output, requests, helperRequests };
}

/** For each step, how many times the model heard the text that it had not heard before that step. */
export function heard({ requests }, text) {
  const totals = requests.map((request) => request.split(text).length - 1);
  return totals.slice(1).map((total, index) => total - totals[index]);
}
