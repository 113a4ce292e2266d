import { resolve } from 'node:path';

// Next.js itself is installed in integration/, above the copy of this app that the test builds.
const root = resolve('../../..');

export default { output: 'standalone', outputFileTracingRoot: root, turbopack: { root }, experimental: { cpus: 1 } };
