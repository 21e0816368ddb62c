import { defineConfig } from 'vitest/config';
import quick from '../../vitest.config.mjs';

export default defineConfig({ test: { ...quick.test, include: ['test/slow/**/*.test.ts'], exclude: [] } });
