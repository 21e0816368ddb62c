import type * as Bash from 'unbash';
import { delimitedRegex, escapeRegex } from '../util/regex.js';

// Splits a shell command into its simple commands. It runs nothing, and expands nothing.

export interface SimpleCommand {
  /** Without their quotes, and without redirections. */
  readonly words: readonly string[];
  /** The files that the output is redirected to. */
  readonly targets: readonly string[];
  /** Whether the script can succeed although this command failed or never ran. */
  readonly isMasked: boolean;
}

const MAX_NESTING = 3;

/** What may stand before the program, as in `CI=1 timeout 60 npm test`. */
const PREFIX = /^(?:[A-Za-z_]\w*=.*|time|env|sudo|nice|nohup|exec|timeout|\d+[smh]?)$/s;

export function simpleCommandsOf(script: string): SimpleCommand[] {
  if (script === '') return [];
  const collector = new CommandCollector();
  const text = script.replaceAll('\r\n', '\n');
  const asBash = parse(text);
  // On Windows the shell may be PowerShell, where a backslash escapes nothing and `&` calls a program.
  const tree = asBash.errors?.length ? parse(text.replaceAll('\\', '/').replace(/(?<=^|[;\n])\s*& /g, '')) : asBash;
  collector.visit(tree, Boolean(tree.errors?.length));
  return collector.commands;
}

function parse(script: string): Bash.ParsedScript {
  return (require('unbash') as typeof Bash).parse(script);
}

class CommandCollector {
  readonly commands: SimpleCommand[] = [];
  /** A function's body runs only where the function is called. */
  private readonly functions = new Map<string, Bash.SyntaxNode>();
  private options = { errexit: false, pipefail: false };
  private depth = 0;

  /** `targets` are the files that an enclosing group's output is redirected to. */
  visit(node: Bash.SyntaxNode, isMasked: boolean, targets: readonly string[] = []): void {
    const visitAll = <Node extends Bash.SyntaxNode>(
      nodes: readonly Node[],
      masks: (node: Node, index: number) => unknown,
    ): void => {
      for (const [index, inner] of nodes.entries())
        this.visit(inner, isMasked || Boolean(masks(inner, index)), targets);
    };
    if (node.type === 'Script' || node.type === 'CompoundList')
      visitAll(
        node.commands,
        (statement) => statement.background || (statement !== node.commands.at(-1) && !this.options.errexit),
      );
    else if (node.type === 'AndOr')
      visitAll(node.commands, (_, index) => node.operators.includes('||', Math.max(0, index - 1)));
    else if (node.type === 'Pipeline') {
      const isNegated = node.prefixes.some(({ type }) => type === 'Negation');
      visitAll(node.commands, (command) => isNegated || (command !== node.commands.at(-1) && !this.options.pipefail));
    } else if (node.type === 'Statement') this.visit(node.command, isMasked, targets);
    else if (node.type === 'Subshell' || node.type === 'BraceGroup') this.visit(node.body, isMasked, targets);
    else if (node.type === 'Redirected') this.visit(node.command, isMasked, [...targets, ...targetsOf(node.redirects)]);
    else if (node.type === 'Function') this.functions.set(node.name.value, node.body);
    else if (node.type === 'Command') this.visitCommand(node, isMasked, targets);
    // What is in a branch, a loop or `$(…)` may not run, or may fail unnoticed.
    else visitAll(childrenOf(node), () => true);
  }

  private visitCommand(command: Bash.Command, isMasked: boolean, outerTargets: readonly string[]): void {
    for (const child of childrenOf(command)) this.visit(child, true);
    const words = [...command.prefix, command.name, ...command.args].flatMap((word) =>
      word?.type === 'Word' ? word.value : word?.type === 'Assignment' ? word.text : [],
    );
    const targets = [...outerTargets, ...targetsOf(command.redirects)];
    this.commands.push({ words, targets, isMasked });
    if (words[0] === 'set') {
      this.options.errexit ||= words.some((word) => /^-[a-z]*e|^errexit$/.test(word));
      this.options.pipefail ||= words.includes('pipefail');
    }
    const script = scriptOf(words);
    const body = script === undefined ? this.functions.get(command.name?.value ?? '') : parse(script);
    if (!body || this.depth >= MAX_NESTING) return;
    const { options } = this;
    // A new shell starts with the default options.
    if (script !== undefined) this.options = { errexit: false, pipefail: false };
    this.depth++;
    this.visit(body, isMasked, targets);
    this.depth--;
    this.options = options;
  }
}

function childrenOf(node: Bash.SyntaxNode): Bash.SyntaxNode[] {
  // The parser computes some members lazily, and `toJSON` forces them.
  const members: unknown[] = Object.values((node as { toJSON?(): object }).toJSON?.() ?? node).flat();
  return members.filter(
    (member): member is Bash.SyntaxNode => typeof member === 'object' && member !== null && 'type' in member,
  );
}

function targetsOf(redirects: readonly Bash.Redirection[]): string[] {
  return redirects.flatMap(
    (redirect) =>
      (redirect.type === 'Redirect' && /^&?>[>|]?$/.test(redirect.operator) && redirect.target?.value) || [],
  );
}

/** The script of `bash -lc '…'`. */
function scriptOf(words: readonly string[]): string | undefined {
  const [program = '', flags = '', script] = withoutPrefix(words);
  return /(?:^|\/)(?:ba|z|da)?sh$/.test(program) && /^-[a-z]*c$/.test(flags) ? script : undefined;
}

/** The words from the program's name on. */
export function withoutPrefix(words: readonly string[]): readonly string[] {
  const start = words.findIndex((word) => !PREFIX.test(word));
  return start < 0 ? [] : words.slice(start);
}

/** Whether the words start with a match of the regex, with or without a prefix such as `CI=1`. */
export function startsWithCommand(words: readonly string[], start: RegExp): boolean {
  const skippable = words.length - withoutPrefix(words).length;
  return words.some((_, index) => index <= skippable && words.slice(index).join(' ').search(start) === 0);
}

/** The regex for a command of `ran`. Throws a SyntaxError for a command that could never match. */
export function commandRegex(text: string): RegExp {
  const regex = delimitedRegex(text);
  if (regex) return regex;
  // Most commands are plain words, for which the hook need not load the parser.
  if (/^[\w./:=@-]+(?: [\w./:=@-]+)*$/.test(text)) return new RegExp(`${escapeRegex(text)}(?= |$)`);
  const [statement, ...others] = parse(text).commands;
  const [first] = simpleCommandsOf(text);
  if (!first || statement?.command.type !== 'Command' || others.length > 0)
    throw new SyntaxError('it must be one simple command, with no &&, | or ;');
  return new RegExp(`${escapeRegex(first.words.join(' '))}(?= |$)`);
}
