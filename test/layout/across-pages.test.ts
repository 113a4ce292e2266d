import { describe, expect, test } from 'vitest';
import { toComponents, toMarkdown } from '../../src/index.ts';
import { BODY, BOLD, buildDocument, getOutline, paragraph } from './pages.ts';

const blocksIn = ({ pages }) => pages.flatMap(({ blocks }) => blocks);
const headingsIn = (result) =>
  blocksIn(result).flatMap(({ kind, level, text }) => (kind === 'heading' ? `${level} ${text}` : []));

describe('page artifacts', () => {
  test('is what repeats at the edges, even in the type of the text', async () => {
    const { pages } = await buildDocument(4, (page, number) => {
      paragraph(page.text('Annual river survey', 72, 60, BODY), `Body${'abcd'[number - 1]}`, 72, 100);
      page.text(`Sheet ${number}, printed for members.`, 72, 740, BODY);
    });
    for (const { blocks } of pages)
      expect(blocks.map(({ kind }) => kind)).toEqual(['page-header', 'paragraph', 'page-footer']);
  });

  test('is not small print that only one page has at its top', async () => {
    const { pages } = await buildDocument(3, (page, number) => {
      if (number === 2) page.text('Amounts in thousands', 72, 60, { ...BODY, size: 8 });
      paragraph(page, 'Body', 72, 260);
    });
    expect(getOutline(pages[1].blocks)).toEqual(['paragraph Amounts', 'paragraph Body']);
  });

  test("is a head that names each page's section opposite the chapter", async () => {
    const { pages } = await buildDocument(4, (page, number) => {
      page.text(`${number}. ${['SPRINGS', 'MILLS', 'BRIDGES', 'PLAINS'][number - 1]}`, 72, 60, BODY);
      paragraph(page.text('CHAPTER 1. THE RIVER', 420, 60, BODY), 'Body', 72, 100, { lines: 12 });
    });
    for (const { blocks } of pages) expect(blocks.map(({ kind }) => kind)).toEqual(['page-header', 'paragraph']);
  });

  test('does not take a letterhead', async () => {
    const result = await buildDocument(3, (page) => {
      page.lines(['Mill Works', '12 River Road', 'Stonebridge', 'Account 4471'], 72, 50, BODY);
      paragraph(page, 'Body', 72, 260);
    });
    expect(blocksIn(result).map(({ kind }) => kind)).toEqual(Array(6).fill('paragraph'));
  });

  test('leaves an invoice its number, and each page its total', async () => {
    const { pages } = await buildDocument(3, (page, number) => {
      paragraph(page.text('Invoice: 204817', 72, 60, BODY), 'Body', 72, 260).text(
        `Carried ${number * 137}.50`,
        400,
        740,
        BODY,
      );
    });
    expect(getOutline(pages[0].blocks)).toEqual(['key-value Invoice:', 'paragraph Body', 'paragraph Carried']);
    expect(getOutline(pages[1].blocks)).toEqual(['key-value Invoice:', 'paragraph Body', 'paragraph Carried']);
  });

  test.each([
    ['invoice numbers', 60, (number) => `Invoice: ${204816 + number}`],
    ['short invoice numbers', 60, (number) => `Invoice ${16 + number}`],
    ['dates', 60, (number) => `Date 2026-03-0${number}`],
    ['totals', 650, (number) => `Amount payable ${[49, 45, 47, 52][number - 1]}.00`],
  ])('is not consecutive %s', async (_, y, getText) => {
    const result = await buildDocument(4, (page, number) => {
      paragraph(page.text(getText(number), 72, y, BODY), `Body${'abcd'[number - 1]}`, 72, 260);
    });
    for (const number of [1, 2, 3, 4]) expect(toMarkdown(result)).toContain(getText(number));
  });

  test('takes neither the sender nor the total of a one-page invoice', async () => {
    const result = await buildDocument(
      1,
      (page) => {
        paragraph(page.text('Mill Works, River Road', 72, 50, { ...BODY, size: 8 }), 'Body', 72, 260);
        for (const [label, y] of [
          ['Flour', 700],
          ['Total', 725],
        ] as const)
          page.text(label, 72, y, BODY).text('480', 500, y, BODY);
      },
      { tables: false },
    );
    expect(getOutline(blocksIn(result))).toEqual(['Mill', 'Body', 'Flour', 'Total'].map((word) => `paragraph ${word}`));
  });

  test('does not take numbered headings at the top of each page', async () => {
    const result = await buildDocument(4, (page, number) => {
      paragraph(page.text(`Section ${number}`, 72, 60, { ...BOLD, size: 12 }), 'Body', 72, 90, { lines: 12 });
    });
    expect(headingsIn(result)).toEqual([1, 2, 3, 4].map((number) => `1 Section ${number}`));
  });
});

describe('heading levels', () => {
  const names = ['Sources', 'Springs', 'Marshes', 'Mouths'];
  const section = (page, number: number, size: number) =>
    paragraph(page.text(names[number - 1], 72, 250, { ...BOLD, size }), 'Body', 72, 275);

  test('follow style over the whole document', async () => {
    const result = await buildDocument(4, (page, number) => section(page, number, [12.5, 11, 10, 12.5][number - 1]));
    expect(headingsIn(result)).toEqual(['1 Sources', '2 Springs', '3 Marshes', '1 Mouths']);
  });

  test('follow bookmarks before style', async () => {
    const result = await buildDocument(2, (page, number, pdf) => {
      section(page, number, 12);
      if (number < 2) return;
      const child = pdf.add(`<< /Title (Springs) /Dest [${page.ref} /Fit] >>`);
      const first = pdf.add(`<< /Title (Sources) /Dest [${pdf.pages[0].ref} /Fit] /First ${child} /Last ${child} >>`);
      pdf.catalog = `/Outlines << /First ${first} /Last ${first} >>`;
    });
    expect(headingsIn(result)).toEqual(['1 Sources', '2 Springs']);
  });

  test('follow tags before all', async () => {
    const result = await buildDocument(1, (page, _, pdf) => {
      page.entries = '/StructParents 0';
      paragraph(page.raw('/H3 << /MCID 0 >> BDC').text('Plain but tagged.', 72, 250, BODY).raw('EMC'), 'Body', 72, 275);
      const root = pdf.reserve();
      const heading = pdf.add(`<< /S /H3 /P ${root} /Pg ${page.ref} /K 0 >>`);
      pdf.add(`<< /Type /StructTreeRoot /K [${heading}] /ParentTree << /Nums [0 [${heading}]] >> >>`, root);
      pdf.catalog = `/MarkInfo << /Marked true >> /StructTreeRoot ${root}`;
    });
    expect(headingsIn(result)).toEqual(['3 Plain but tagged.']);
  });
});

describe('body text', () => {
  const broken = (page, number: number) => {
    if (number === 1) paragraph(page.text('Weirs', 72, 580, BOLD), 'Start', 72, 600, { ending: 'a water-' });
    else paragraph(page, 'fall', 72, 100);
    page.text(`${number}`, 300, 750, BODY);
  };

  test('goes on over a page, past its number, as one component', async () => {
    const result = await buildDocument(2, broken);
    expect(result.pages[1].blocks[0].continues).toBe(true);
    const [title, text, ...rest] = toComponents(result);
    expect([title.type, title.text, text.type, rest]).toEqual(['title', 'Weirs', 'text', []]);
    expect(text.text).toContain('a waterfall ');
    expect(text.parts.map(({ page, words }) => [page, words[0].text])).toEqual([
      [1, 'Start'],
      [2, 'fall'],
    ]);
  });

  test('does not go on over a page that was left out', async () => {
    const { pages } = await buildDocument(3, broken, { pages: [1, 3] });
    expect(pages[1].blocks[0].continues).toBeUndefined();
  });

  test('follows the commoner spelling of a broken word', async () => {
    const { pages } = await buildDocument(1, (page) => {
      paragraph(paragraph(page, 'Copyright, copy-right, copyright', 72, 300, { ending: 'copy-' }), 'right', 72, 348);
    });
    expect(pages[0].blocks[0].text.match(/copy-?right/g)).toEqual(['copy-right', 'copyright', 'copyright']);
  });

  test('keeps the hyphens of a long document that never breaks a word', async () => {
    const { pages } = await buildDocument(4, (page, number) => {
      paragraph(
        paragraph(page, 'Start', 72, 100, { lines: 40, ending: number === 2 ? 'for-' : 'for' }),
        'profit',
        72,
        580,
      );
    });
    expect(pages[1].blocks[0].text).toContain(' for-profit ');
  });

  test('keeps the hyphen of a compound that another page uses', async () => {
    const { pages } = await buildDocument(2, (page, number) => {
      if (number === 2) return paragraph(page, 'We re-cover', 72, 300);
      return paragraph(paragraph(page, 'Start', 72, 300, { ending: 're-' }), 'cover', 72, 348);
    });
    expect(pages[0].blocks[0].text).toContain(' re-cover ');
  });
});

test('components of something that is not a result are refused', () => {
  expect(() => toComponents(Promise.resolve() as never)).toThrow(expect.objectContaining({ code: 'BAD_OPTION' }));
});

test('complexity is low for prose and high for a scan', async () => {
  const { pages } = await buildDocument(2, (page, number, pdf) => {
    const scan = '/Subtype /Image /Width 400 /Height 400 /ColorSpace /DeviceGray /BitsPerComponent 1';
    return number === 1
      ? paragraph(page, 'Body', 72, 200)
      : page.image(0, 0, 612, 792, pdf.stream(new Uint8Array(20000), scan));
  });
  expect(pages.map(({ complexity }) => complexity)).toEqual([0, 1]);
});

test('a paragraph does not go on into a caption that is set like the text', async () => {
  const { pages } = await buildDocument(2, (page, number) =>
    number === 1 ? paragraph(page, 'Body', 72, 600, { ending: 'and' }) : paragraph(page, 'Figure 3. Mills', 72, 300),
  );
  expect(pages[1].blocks.map(({ continues }) => continues)).toEqual([undefined]);
});

test('a label that heads many boxes is no heading', async () => {
  const result = await buildDocument(3, (page, number) => {
    paragraph(page.text(['Springs', 'Mills', 'Bridges'][number - 1], 72, 200, { ...BOLD, size: 16 }), 'Body', 72, 230);
    paragraph(page.text('Warning:', 72, 420, { ...BOLD, size: 13 }), 'Mind', 72, 445);
  });
  expect(headingsIn(result).filter((heading) => /Warning|Mills/.test(heading))).toEqual([
    expect.stringContaining('Mills'),
  ]);
});
