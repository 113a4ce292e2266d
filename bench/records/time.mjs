// The CPU time of `extractRecords` over that of `extract`, each in a fresh process that reads every file once:
//   node bench/records/time.mjs invoice|statement|TEMPLATE.json FILES...
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';

const [template, ...paths] = process.argv.slice(2);
const operation = process.env.OPERATION;
if (operation) {
  const { extract, extractRecords } = await import('../../dist/index.js');
  const parsed = template.endsWith('.json') ? JSON.parse(readFileSync(template, 'utf8')) : template;
  const options = { ocr: false, threads: 1 };
  for (const path of paths)
    await (operation === 'extract' ? extract(path, options) : extractRecords(path, parsed, options));
  const { user, system } = process.cpuUsage();
  console.log(user + system);
} else {
  const [extractTime, recordsTime] = ['extract', 'records'].map((name) =>
    Number(execFileSync(process.execPath, process.argv.slice(1), { env: { ...process.env, OPERATION: name } })),
  );
  console.log(`records take ${(recordsTime / extractTime).toFixed(2)} times the CPU time of extract`);
}
