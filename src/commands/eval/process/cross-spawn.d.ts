// Only the part of cross-spawn that resolves a command. Its own `spawn` reports a missing program too late.
declare module 'cross-spawn/lib/parse.js' {
  import type { SpawnOptionsWithoutStdio } from 'node:child_process';

  export default function parse(
    command: string,
    args: readonly string[],
    options: SpawnOptionsWithoutStdio,
  ): { command: string; args: string[]; options: SpawnOptionsWithoutStdio; file?: string };
}
