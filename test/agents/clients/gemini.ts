function partFor({ say, shell, write, content, tool, input }) {
  if (tool) return { functionCall: { name: tool, args: input } };
  if (say) return { text: say };
  return {
    functionCall: shell
      ? { name: 'run_shell_command', args: { command: shell } }
      : { name: 'write_file', args: { file_path: write, content } },
  };
}

export const gemini = {
  name: 'gemini',
  args: (prompt) => ['--prompt', prompt, '--model', 'gemini-2.5-flash', '--approval-mode', 'yolo'],
  env: (url) => ({ GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: 'dummy' }),
  prepare(project) {
    project.write({
      '../home/.gemini/trustedFolders.json': { [project.root]: 'TRUST_FOLDER' },
      '../home/.gemini/settings.json': {
        security: { auth: { selectedType: 'gemini-api-key' } },
        privacy: { usageStatisticsEnabled: false },
        general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
      },
    });
  },
  isTurn: (url) => url.includes(':streamGenerateContent'),
  stream: (step) => [
    {
      candidates: [{ content: { role: 'model', parts: [partFor(step)] }, finishReason: 'STOP' }],
      usageMetadata: { totalTokenCount: 1 },
    },
  ],
};
