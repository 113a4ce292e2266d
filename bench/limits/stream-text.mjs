// Reads the text of one file page by page, and prints how it ended and what it cost. For run.mjs.
import { open } from '../../dist/index.js';

let outcome = 'read';
try {
  const pdf = await open(process.argv[2]);
  for await (const page of pdf.pages())
    if (page.text() === '' && page.warnings.length > 0) outcome = page.warnings[0].code;
} catch (error) {
  outcome = error.code;
}
const megabytes = Math.round(process.resourceUsage().maxRSS / 1024);
console.log(JSON.stringify({ outcome, seconds: process.uptime(), megabytes }));
