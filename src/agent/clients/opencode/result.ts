import { type Data, memberAt } from '../../../model/data.js';
import { isErrorResult, outputOf, type ToolResult } from '../evidence.js';

/** OpenCode's built-in tools return `output` and `metadata`. An MCP tool's result comes unchanged. */
export function opencodeResult(tool: string, result: Data): ToolResult {
  const output = outputOf(memberAt(result, 'output') ?? result);
  return { output, ok: tool === 'bash' ? memberAt(result, 'metadata', 'exit') === 0 : !isErrorResult(result) };
}
