// Writes an order: the reply of its model, or for the prompt "offline" one of its own, wrong if WRONG_TOTAL is set.
import { mkdirSync, writeFileSync } from 'node:fs';

async function ask() {
  const response = await fetch(`${process.env.OPENAI_BASE_URL}/chat/completions`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ model: 'clerk', messages: [{ role: 'user', content: process.argv[2] }] }),
  });
  return (await response.json()).choices[0].message.content;
}

const offlineOrder = JSON.stringify({ id: 1, state: 'open', lines: [], total: process.env.WRONG_TOTAL ? 1 : 0 });

mkdirSync('orders');
writeFileSync('orders/1.json', process.argv[2] === 'offline' ? offlineOrder : await ask());
