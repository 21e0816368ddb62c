import { expect, test } from 'vitest';
import { formatFeedback } from '../../src/report/feedback.js';
import { findingsOf } from '../support/memory.js';

const feedbackOn = (block, data) =>
  formatFeedback('Opening:', findingsOf({ files: { 'a.json': block } }, { 'a.json': data }));

test('errors come first, and repeats are folded', () => {
  const block = { required: ['l[].id'], rules: [{ severity: 'warning', required: ['note'] }] };
  expect(feedbackOn(block, { l: [{}, {}, {}] })).toBe(`Opening:
- a.json:3: error: l[0].id is missing; add it [required]
  The same for l[1].id (line 4) and l[2].id (line 5).
- a.json:1: warning: note is missing; add it [required]`);
});

test('it fits, in bytes too, and counts what it left out', () => {
  const feedback = feedbackOn(
    { types: { '[]': 'number' } },
    Array.from({ length: 500 }, (_, n) => `${n}${'語'.repeat(60)}`),
  );
  const left = Number(/Left out for lack of room: (\d+) errors/.exec(feedback)[1]);
  expect(Buffer.byteLength(feedback)).toBeLessThan(8000);
  expect(feedback.match(/^- /gm).length + left).toBe(500);
});
