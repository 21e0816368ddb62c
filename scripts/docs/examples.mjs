// The examples of the manual. A fence that names a file holds it, or a `File:` line links to it; a `console` fence shows commands on those files.

import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const REPOSITORY = fileURLToPath(new URL('../..', import.meta.url));

/** Each transcript with the files shown since the one before, and last the files that no transcript follows. */
export function examplesIn(page) {
  const examples = [{ files: {} }];
  const fenceOrLink = /^```(\w+) ?(.*)\n([\s\S]*?)^```$|^File: \[(.*)\]\(\.\.\/(.*)\)$/gm;
  for (const [, language, name, text, linked, target] of page.matchAll(fenceOrLink)) {
    if (linked) examples.at(-1).files[linked] = readFileSync(join(REPOSITORY, target));
    if (name) examples.at(-1).files[name] = text;
    if (language === 'console') examples.push({ ...examples.pop(), transcript: text }, { files: {} });
  }
  return examples;
}

/** A page with this line tells one story, so each of its examples starts from what the last one left. */
export const IN_ONE_FOLDER = '<!-- The examples on this page run in one folder, in order. -->';

const SHOWS_AN_ERROR = /^(?:\S+:\d+:\d+: error: |✗ )/m;

/** The commands of a transcript. Each exits as the `echo $?` after it shows, or else with 1 on an error and 0 on none. */
export function commandsIn(transcript) {
  const commands = [];
  for (const step of transcript.split(/^\$ /m).slice(1)) {
    const [, command, output] = /^(.*)\n([\s\S]*)/.exec(step);
    if (command === 'echo $?') commands.at(-1).status = Number(output);
    else commands.push({ command, output, status: SHOWS_AN_ERROR.test(output) ? 1 : 0 });
  }
  return commands;
}

/** What the built command prints in a folder that holds these files. */
export function outputOf(args, files, env = {}) {
  const cwd = mkdtempSync(join(tmpdir(), 'contract-docs-'));
  try {
    for (const [name, text] of Object.entries(files)) {
      mkdirSync(dirname(join(cwd, name)), { recursive: true });
      writeFileSync(join(cwd, name), text);
    }
    const command = [join(REPOSITORY, 'dist/contract.cjs'), ...args];
    return spawnSync(process.execPath, command, { cwd, env: { HOME: cwd, ...env }, encoding: 'utf8' }).stdout;
  } finally {
    rmSync(cwd, { recursive: true });
  }
}
