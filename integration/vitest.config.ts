import { defineConfig } from 'vitest/config';

const shared = { testTimeout: 300_000, hookTimeout: 600_000, fileParallelism: false };

export default defineConfig({
  test: {
    fileParallelism: false,
    projects: [
      { test: { ...shared, name: 'all', include: ['integration/**/*.test.ts'] } },
      // The inspector's tests run again in the other browser.
      {
        test: {
          ...shared,
          name: 'firefox',
          include: ['integration/inspector/*.test.ts'],
          env: { INSPECTOR_BROWSER: 'firefox' },
        },
      },
    ],
  },
});
