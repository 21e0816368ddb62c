function blockFor(step, number) {
  if (step.say)
    return [
      { type: 'text', text: '' },
      { type: 'text_delta', text: step.say },
    ];
  const [name, input] = step.tool
    ? [step.tool, step.input]
    : step.shell
      ? ['Bash', { command: step.shell }]
      : ['Write', { file_path: step.write, content: step.content }];
  return [
    { type: 'tool_use', id: `toolu_${number}`, name, input: {} },
    { type: 'input_json_delta', partial_json: JSON.stringify(input) },
  ];
}

export const claude = {
  name: 'claude',
  args: (prompt) => [
    '-p',
    prompt,
    '--allowedTools',
    'Read,Write,Edit,Bash',
    '--output-format',
    'stream-json',
    '--verbose',
  ],
  env: (url) => ({
    ANTHROPIC_BASE_URL: url,
    ANTHROPIC_API_KEY: 'dummy',
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    DISABLE_AUTOUPDATER: '1',
  }),
  isTurn: (url, body) => /^\/v1\/messages(\?|$)/.test(url) && body.includes('"name":"Bash"'),
  stream(step, number) {
    const [block, delta] = blockFor(step, number);
    const usage = { input_tokens: 1, output_tokens: 1 };
    return [
      {
        type: 'message_start',
        message: { id: `msg_${number}`, type: 'message', role: 'assistant', model: 'scripted', content: [], usage },
      },
      { type: 'content_block_start', index: 0, content_block: block },
      { type: 'content_block_delta', index: 0, delta },
      { type: 'content_block_stop', index: 0 },
      { type: 'message_delta', delta: { stop_reason: step.say ? 'end_turn' : 'tool_use' }, usage },
      { type: 'message_stop' },
    ];
  },
};
