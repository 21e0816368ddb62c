agent: { command: [node, agent.mjs, "{prompt}"] }
cases:
  pens:
    workspace: start
    prompt: offline
    outcome: { changed: [orders/1.json] }
    trials: { runs: 4, pass: 1, why: The baseline decides. }
