import { type Data, memberAt, textAt } from '../../../model/data.js';
import { listAt, MEDIA, resultOfTool, type ToolResult } from '../evidence.js';
import { savedOutput } from '../named-files.js';

/** OpenCode's built-in tools return `output` and `metadata`. An MCP tool's result comes unchanged. */
export function opencodeResult(tool: string, result: Data): ToolResult {
  const text = textAt(result, 'output');
  if (text === undefined) return resultOfTool(result);
  const named = /^Full output saved to: (.*\btool-output[\\/]tool_\w+)$/m.exec(text)?.[1];
  const file = textAt(result, 'metadata', 'outputPath') ?? named;
  const isMedia =
    listAt(result, 'attachments').length > 0 || /^(?:PDF|Image) (?:read|fetched) successfully$/.test(text);
  return {
    ...(file === undefined ? { output: text } : wholeOutput(file, text)),
    ok: tool !== 'bash' || memberAt(result, 'metadata', 'exit') === 0,
    ...(isMedia && { hidden: MEDIA }),
  };
}

/** The file may lack the end of a command's output, which is the part that the result has. */
function wholeOutput(file: string, shown: string): Pick<ToolResult, 'output' | 'isCut'> {
  const saved = savedOutput(file, shown);
  const isWhole = saved.isCut || saved.output.includes(shown.slice(-200).trim());
  return isWhole ? saved : { output: `${saved.output}\n${shown}`, isCut: true };
}
