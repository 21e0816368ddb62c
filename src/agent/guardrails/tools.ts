import { resolve } from 'node:path';
import type { Contract } from '../../contract/contract.js';
import { describeScope } from '../../contract/glob-list.js';
import type { RootedContract } from '../../contract/locator.js';
import type { Checked } from '../../engine/check-text.js';
import type { Project } from '../../engine/project.js';
import { disk } from '../../files/disk.js';
import { pathWithin } from '../../files/paths.js';
import { jsonFormat } from '../../formats/json/index.js';
import { matchesToolPattern } from '../../model/commands/runs.js';
import type { Data } from '../../model/data.js';
import { isError } from '../../model/finding.js';
import { toJson } from '../../model/json.js';
import { cut, escapeControls, listed, show } from '../../model/wording.js';
import { fullMessage } from '../../report/plain.js';
import { CLIENTS, isInternalTool, shellCommandOf } from '../clients/index.js';
import { whyLosesHiddenValues } from './hidden-values.js';
import { ignoresCase, isInScope, writeTargetsOf } from './write-scope.js';

export interface ToolCall {
  readonly tool: string;
  readonly input: Data;
  /** The files that a call of a file tool writes. Relative paths start at the project's working directory. */
  readonly writes: readonly string[];
  /** Whether a file is the client's own, and so always in scope. */
  isOwnFile?(file: string): boolean;
}

export interface CallDecision extends Checked {
  /** For the model. Undefined if the call may run. */
  readonly reason?: string | undefined;
  /** Set if the person may let the call run. `reason` is then for a client that cannot ask them. */
  readonly question?: string | undefined;
  /** The rules that the call breaks, without the surrounding sentence for the model. */
  readonly objections: readonly string[];
}

const NOT_RUN = "The project's contract denies this call, so it did not run";
const ASK_FIRST =
  "This call needs the person's consent, so it did not run. Ask them, and if they agree, have them run it or allow it";
/** Shorter than the hook's deadline, so that a runaway rule denies the call instead of failing open. */
const MAX_RULE_SECONDS = 2;

export function hasToolRules({ tools: { allow, write, rules }, budget }: Contract): boolean {
  return rules.length > 0 || [allow, write, budget.toolCalls, budget.seconds].some((setting) => setting !== undefined);
}

/** Checks a call against the `tools` of every contract given. */
export function decideCall(project: Project, rooted: readonly RootedContract[], call: ToolCall): CallDecision {
  const { tool, input } = call;
  const refusal =
    rooted.map(({ contract }) => whyNotAllowed(contract, tool)).find(Boolean) ??
    whyOutOfScope(rooted, call, project.cwd) ??
    whyLosesHiddenValues(
      rooted.map(({ contract }) => contract.tools),
      input,
      call.writes,
      project.cwd,
    );
  if (refusal) return { reason: `${NOT_RUN}: ${refusal}.`, objections: [refusal], findings: [], skips: [] };
  if (isInternalTool(tool) && !CLIENTS.some(({ answerTool }) => answerTool === tool))
    return { objections: [], findings: [], skips: [] };
  const withCall = project.withInputs({ call: { tool, shell: shellCommandOf(tool, input) } });
  const checkRules = (asks: boolean): Checked[] =>
    rooted.map(({ contract, root }) => {
      const limits = { ...contract.limits, seconds: Math.min(contract.limits.seconds, MAX_RULE_SECONDS) };
      const blocks = contract.tools.rules.filter((block) => block.asks === asks);
      return withCall.checkText(
        { contract: { ...contract, limits }, root },
        { name: 'input', text: toJson(input), format: jsonFormat, blocks },
      );
    });
  const [denying, asking] = [checkRules(false), checkRules(true)];
  const errorsIn = (some: readonly Checked[]): string[] =>
    some.flatMap(({ findings }) => findings.filter(isError)).map((error) => cut(fullMessage(error), 600));
  const [objections, doubts, all] = [errorsIn(denying), errorsIn(asking), [...denying, ...asking]];
  const checked = {
    objections,
    findings: all.flatMap(({ findings }) => findings),
    skips: all.flatMap(({ skips }) => skips),
  };
  const listOf = (opening: string, lines: readonly string[]): string =>
    [`${opening}:`, ...lines.slice(0, 10)].join('\n- ');
  if (objections.length > 0) return { ...checked, reason: listOf(NOT_RUN, objections) };
  if (doubts.length === 0) return checked;
  return {
    ...checked,
    reason: listOf(ASK_FIRST, doubts),
    question: listOf("The project's contract asks you about this call", doubts),
  };
}

function whyNotAllowed({ tools: { allow } }: Contract, tool: string): string | undefined {
  if (!allow || matchesToolPattern(allow, tool) || isInternalTool(tool)) return undefined;
  return `${show(tool)} is not an allowed tool. ${allow.length > 0 ? `Use only ${escapeControls(listed(allow, 'or', 60))}` : 'None is'}`;
}

function whyOutOfScope(
  rooted: readonly RootedContract[],
  { writes, isOwnFile }: ToolCall,
  cwd: string,
): string | undefined {
  // The innermost root that holds a file decides, so that a worktree inside the project uses its own scope.
  const scopes = rooted
    .flatMap(({ contract, root }) =>
      contract.tools.write
        ? { scope: contract.tools.write, file: contract.file, root: disk.realPath(root) ?? root }
        : [],
    )
    .sort((a, b) => b.root.length - a.root.length);
  const [innermost] = scopes;
  for (const path of innermost ? writes : []) {
    for (const target of writeTargetsOf(path, cwd).filter((each) => !isOwnFile?.(each))) {
      const { scope, root, file } =
        scopes.find((each) => pathWithin(each.root, target) !== undefined) ?? (innermost as (typeof scopes)[number]);
      const within = pathWithin(root, target);
      if (within !== undefined && isInScope(scope, within, ignoresCase(file))) continue;
      const leads = target === resolve(cwd, path) ? '' : `, which leads to ${cut(within ?? target, 300)},`;
      return `${cut(path, 300)}${leads} is outside the write scope. File tools may write ${describeScope(scope)}`;
    }
  }
  return undefined;
}
