import { extract, toMarkdown } from 'pdfquarry';

const [path, password] = process.argv.slice(2);
process.stdout.write(toMarkdown(await extract(path, { password })));
