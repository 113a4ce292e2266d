import { expect, test } from 'vitest';
import { extract } from '../../src/index.ts';
import { onePage } from '../support/pdf.ts';

test('each of many links covers its own line', async () => {
  const linkCount = 40;
  const bytes = onePage((page) => {
    for (let i = 0; i < linkCount; i++) {
      const rectangle = page.text(`item ${i}`, 72, 100 + 14 * i).rectangle(72, 90 + 14 * i, 300, 103 + 14 * i);
      page.annotation(`/Subtype /Link /Rect ${rectangle} /A << /S /URI /URI (https://a.b/${i}) >>`);
    }
  });
  const { blocks } = (await extract(bytes)).pages[0];
  const links = blocks.flatMap(({ lines }) => lines.map(({ spans }) => spans[0].link));
  expect(links).toEqual(Array.from({ length: linkCount }, (_, i) => `https://a.b/${i}`));
});
