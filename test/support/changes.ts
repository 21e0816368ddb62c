import { outcomeOf } from './memory.js';

export const item = (id, status = 'todo', more = {}) => ({ id, title: `Title ${id}`, status, ...more });
export const [A, B, C] = ['a', 'b', 'c'].map((id) => item(id));
export const keyed = (block) => ({ each: '[]', key: 'id', ...block });
export const jsonLines = (rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join('');

/** The report on one file under one block. With no `was`, there is no earlier version. */
export function reportOn(file, block, was, input) {
  const files = { 'contract.json': { contract: 1, files: { [file]: block } }, [file]: input };
  return outcomeOf(files, { before: was === undefined ? undefined : { [file]: was } }).report;
}
