// Only the part of cross-spawn that works out a command. Its own `spawn` tells of a missing program too late.
declare module 'cross-spawn/lib/parse.js' {
  import type { SpawnOptionsWithoutStdio } from 'node:child_process';

  export default function parse(
    command: string,
    args: readonly string[],
    options: SpawnOptionsWithoutStdio,
  ): { command: string; args: string[]; options: SpawnOptionsWithoutStdio; file?: string };
}
