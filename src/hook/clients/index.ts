import type { Client } from '../client.js';
import { claude } from './claude.js';
import { codex } from './codex.js';
import { gemini } from './gemini.js';

export const CLIENTS: readonly Client[] = [claude, codex, gemini];
