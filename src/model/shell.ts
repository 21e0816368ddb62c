import type * as Bash from 'unbash';
import { programOf, withoutLaunchers } from './commands/layers.js';

// Splits a shell command into its simple commands. It runs nothing.

export interface SimpleCommand {
  /** Without their quotes, and without redirections. */
  readonly words: readonly string[];
  /** The files that the output is redirected to. */
  readonly targets: readonly string[];
  /** Whether the script can succeed although this command failed or never ran. */
  readonly isMasked: boolean;
}

const MAX_NESTING = 3;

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
  private readonly variables = new Map<string, string>();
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
        (statement, index) =>
          statement.background ||
          !(statement === node.commands.at(-1) || this.options.errexit || passesStatusOn(node.commands[index + 1])),
      );
    else if (node.type === 'AndOr')
      visitAll(node.commands, (_, index) =>
        node.operators.some((operator, at) => {
          const fallback = node.commands[at + 1];
          const keepsFailure = at >= index && (alwaysFails(fallback) || passesStatusOn(fallback));
          return operator === '||' && at >= index - 1 && !keepsFailure;
        }),
      );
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
    const [, captured] =
      (!command.name && command.prefix.length === 1 && /^\w+="?\$\((.*)\)"?$/s.exec(textOf(command.prefix[0]))) || [];
    // The status of `OUT=$(npm test)` is that of the command in it.
    if (captured !== undefined) this.visit(parse(captured), isMasked);
    else for (const child of childrenOf(command)) this.visit(child, true);
    const words = [...command.prefix, command.name, ...command.args].flatMap((word) =>
      word?.type === 'Word'
        ? this.expand(word.value, word === command.name)
        : word?.type === 'Assignment'
          ? word.text
          : [],
    );
    for (const word of !command.name || words[0] === 'export' ? words : []) {
      const [, name, value = ''] = /^(\w+)=["']?(.*?)["']?$/s.exec(word) ?? [];
      if (name) this.variables.set(name, value);
    }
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

  /** A program may be named by a variable that the script has set. */
  private expand(word: string, isProgram: boolean): string[] {
    const value = isProgram ? this.variables.get(/^\$\{?(\w+)\}?$/.exec(word)?.[1] ?? '') : undefined;
    return value === undefined ? [word] : value.includes('$(') ? [value] : value.split(' ');
  }
}

function textOf(node: Bash.SyntaxNode | undefined): string {
  return node?.type === 'Assignment' ? node.text : '';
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
  const [program = '', ...rest] = withoutLaunchers(words);
  const flag = rest.findIndex((word) => /^-[a-z]*c$|^-Command$/.test(word));
  return /^(?:(?:ba|z|da)?sh|pwsh|powershell)$/.test(programOf(program)) && flag >= 0 ? rest[flag + 1] : undefined;
}

/** Whether the node always ends the script with a failure, as in `|| exit 1` or `|| { cat log; exit 1; }`. */
function alwaysFails(node: Bash.SyntaxNode | undefined): boolean {
  if (node?.type === 'Statement') return alwaysFails(node.command);
  if (node?.type === 'BraceGroup') return alwaysFails(node.body.commands.at(-1));
  if (node?.type !== 'Command') return false;
  const [name, status] = [node.name?.value, node.args[0]?.type === 'Word' ? node.args[0].value : ''];
  return name === 'false' || (name === 'exit' && /^[1-9]/.test(status));
}

/** `exit` and `exit $?` end the script with the status of the command before them. */
function passesStatusOn(node: Bash.SyntaxNode | undefined): boolean {
  const command = node?.type === 'Statement' ? node.command : node;
  const isExit = command?.type === 'Command' && command.name?.value === 'exit';
  return isExit && command.args.every((word) => word.type === 'Word' && word.value === '$?');
}

/** The words of a command in a rule. Throws a SyntaxError unless it is one simple command. */
export function wordsOfCommand(text: string): readonly string[] {
  // Most commands are plain words, for which the hook need not load the parser.
  if (/^[\w./:=@-]+(?: [\w./:=@-]+)*$/.test(text)) return text.split(' ');
  const [statement, ...others] = parse(text).commands;
  const [first] = simpleCommandsOf(text);
  if (!first || statement?.command.type !== 'Command' || others.length > 0)
    throw new SyntaxError('it must be one simple command, with no &&, | or ;');
  return first.words;
}
