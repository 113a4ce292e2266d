import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { open } from '../../src/index.ts';
import { pageTexts, readAll } from '../../test/reader/read.ts';
import { TestPdf } from '../../test/support/pdf.ts';
import { fromBinary, toBinary, withUpdate } from '../../test/support/pdf-variants.ts';
import { run } from '../support/programs.ts';

const PAGES = 12;
const CLEAN = { texts: pageTexts(PAGES), warnings: [] };
const directory = mkdtempSync(join(tmpdir(), 'pdfquarry-variety-'));
afterAll(() => rmSync(directory, { recursive: true }));

const pdf = new TestPdf();
for (const text of CLEAN.texts) pdf.page().text(text, 72, 72);
pdf.trailer = `/Info ${pdf.add('<< /Title (Variety) >>')}`;
writeFileSync(join(directory, 'clean.pdf'), pdf.bytes());

function variant(flags: string, name = 'variant.pdf'): string {
  run('qpdf', ['--allow-weak-crypto', ...flags.split(' '), 'clean.pdf', name], directory);
  return join(directory, name);
}

async function getTitle(source, options?) {
  await using document = await open(source, options);
  return document.metadata.title;
}

test.each([
  '--linearize',
  '--object-streams=generate',
  '--linearize --object-streams=generate',
  '--qdf',
  '--stream-data=uncompress --newline-before-endstream',
])('qpdf %s', async (flags) => expect(await readAll(variant(flags, 'Résumé of 2 parts.PDF'))).toEqual(CLEAN));

test.each([
  ['2', '40'],
  ['3', '128 --use-aes=n'],
  ['4 with RC4', '128 --force-V4 --use-aes=n'],
  ['4 with AES', '128 --use-aes=y --cleartext-metadata'],
  ['5', '256 --force-R5'],
  ['6', '256'],
])('encryption revision %s', async (_, strength) => {
  for (const storage of ['--object-streams=disable', '--linearize --object-streams=generate']) {
    const locked = variant(`${storage} --encrypt sésame owner ${strength} --`);
    for (const password of ['sésame', 'owner']) expect(await readAll(locked, { password })).toEqual(CLEAN);
    expect(await getTitle(locked, { password: 'owner' })).toBe('Variety');
    await expect(open(locked)).rejects.toMatchObject({ code: 'PASSWORD_REQUIRED' });
    await expect(open(locked, { password: 'wrong' })).rejects.toMatchObject({ code: 'PASSWORD_WRONG' });
  }
  expect(await readAll(variant(`--encrypt  owner ${strength} --`))).toEqual(CLEAN);
});

test('encrypted streams beside clear strings', async () => {
  const locked = toBinary(readFileSync(variant('--encrypt user owner 128 --use-aes=y --')));
  const getNumber = (key) => new RegExp(`/${key} (\\d+) 0 R`).exec(locked)[1];
  const encryption = /<< \/CF .*\/V 4 >>/.exec(locked)[0].replace('/StrF /StdCF', '/StrF /Identity');
  const saved = withUpdate(fromBinary(locked), {
    [getNumber('Encrypt')]: encryption,
    [getNumber('Info')]: '<< /Title (Clear) >>',
  });
  const trailer = locked.match(/\/(?:Info|Encrypt) \d+ 0 R|\/ID \[.*?\]/g).join(' ');
  const bytes = fromBinary(toBinary(saved).replace('/Prev', `${trailer} /Prev`));
  expect(await readAll(bytes, { password: 'user' })).toEqual(CLEAN);
  expect(await getTitle(bytes, { password: 'user' })).toBe('Clear');
});

test.each(['--linearize', '--linearize --object-streams=generate'])(
  'most of a download (%s) has its first pages',
  async (flags) => {
    const whole = readFileSync(variant(flags));
    const { texts, warnings } = await readAll(whole.subarray(0, whole.length * 0.7));
    expect([texts.slice(0, 2), warnings[0]]).toEqual([pageTexts(2), 'REPAIRED']);
  },
);

test('qpdf finds nothing wrong with what the test writer makes', () => {
  expect(spawnSync('qpdf', ['--check', join(directory, 'clean.pdf')]).status).toBe(0);
});
