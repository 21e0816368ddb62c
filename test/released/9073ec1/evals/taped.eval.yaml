agent: { command: [node, agent.mjs, "{prompt}"] }
cases:
  pens:
    workspace: start
    prompt: Order two pens.
    outcome: { changed: [orders/1.json] }
