import { describe, expect, test } from 'vitest';
import { BODY, getBlocks, getOutline, paragraph, signposts } from './pages.ts';

const LABEL = { size: 8, align: 'centre' } as const;

/** The labels of a chart with three groups of bars, each `barWidth` wide. `drawLabels` gets the x of the first group. */
async function readChartLabels(barWidth: number, drawLabels: (page, x: number) => unknown) {
  const blocks = await getBlocks((page) => {
    paragraph(page, 'Body', 72, 100);
    for (const x of [120, 160, 200]) {
      page.fill(x, 220, x + barWidth, 320, [0, 0, 1]).fill(x + barWidth, 219, x + 2 * barWidth, 320, [1, 0, 0]);
    }
    page.rule(100, 320, 260, 320);
    drawLabels(page, 120);
    paragraph(page, 'Body', 72, 400);
  });
  return blocks.find(({ kind }) => kind === 'figure')?.text.split('\n');
}

describe('chart labels', () => {
  test.each([12.5, 13.35, 14, 16])('stay apart over bars that are %d points wide', async (width) => {
    const labels = await readChartLabels(width, (page, x) =>
      page.text('299', x + width / 2, 216, LABEL).text('304', x + 1.5 * width, 216, LABEL),
    );
    expect(labels).toEqual(['299', '304']);
  });

  test('stay whole under a group of bars', async () => {
    const years = ['2019', '2020', '2021'];
    const labels = await readChartLabels(9, (page, x) =>
      years.map((year, i) => page.text(year, x + 9 + 40 * i, 330, LABEL)),
    );
    expect(labels).toEqual(years);
  });

  test('run on where they wrap', async () => {
    const labels = await readChartLabels(14, (page, x) =>
      page.lines(['North', 'coast'], x + 14, 330, LABEL).lines(['South', 'bank'], x + 54, 330, LABEL),
    );
    expect(labels).toEqual(['North coast', 'South bank']);
  });
});

test('a number in a narrow caption beside a picture stays in the caption', async () => {
  const lines = ['Figure 2. A', 'chart showing', '12', 'kinds of mills', 'in the valley.'];
  const blocks = await getBlocks((page) => {
    paragraph(page, 'Body', 72, 100).image(72, 200, 300, 330).lines(lines, 306, 210, BODY);
  });
  expect(blocks.slice(1).map(({ text }) => text)).toEqual(['', lines.join(' ')]);
});

test('prose in the corner between two overlapping pictures is no label', async () => {
  const blocks = await getBlocks((page) => {
    page.image(72, 100, 350, 300).image(250, 290, 540, 500);
    paragraph(page, 'CORNER', 72, 330, { lines: 2, width: 160 });
    paragraph(page, 'BELOW', 72, 540);
  });
  expect(blocks.flatMap(({ kind, text }) => (kind === 'figure' ? [text] : signposts(text))).sort()).toEqual([
    '',
    '',
    'BELOW',
    'CORNER',
  ]);
});

test('text in a face of its own under a picture is its caption', async () => {
  const blocks = await getBlocks((page) => {
    paragraph(page, 'Body', 72, 100, { lines: 8 }).image(72, 220, 300, 330);
    page.lines(['Mills along the river, as they were', 'seen from the bridge.'], 72, 343, { size: 10 });
  });
  expect(getOutline(blocks)).toEqual(['paragraph Body', 'figure', 'caption Mills']);
});
