// Generates pages whose headers and footers have several rows, which few labelled pages have, and the text that resembles them.
import { Writer } from '../bench/generate/content/writer.mjs';
import { createRandom } from '../bench/generate/random.mjs';
import { onePage, textWidth } from '../test/support/pdf.ts';

const FAMILIES = [
  ['Times-Roman', 'Times-Bold', 'Times-Italic'],
  ['Helvetica', 'Helvetica-Bold', 'Helvetica-Oblique'],
];
const LEADING_EM = 1.2;

/** Each gives the rows of a header or a footer. A row is its phrases: one, or one at each side. */
function createBands(random, writer) {
  const { integer, pick, chance } = random;
  const name = () => writer.createPhrase(integer(2, 6), pick(['title', 'title', 'upper']));
  const year = integer(1965, 2025);
  const number = String(random.skewedInteger(1, 2400));
  const host = `${writer.createName().toLowerCase()}.org`;
  const pageNumber = pick([number, number, `Page ${number}`, `${integer(1, 9)}/${integer(9, 40)}`, `- ${number} -`]);
  const take = (rows, min, max) => random.shuffle(rows).slice(0, integer(min, max));
  const withNumber = (rows) => {
    if (chance(0.3)) return rows;
    const row = pick([rows[0], rows.at(-1)]);
    if (row.length > 1 || chance(0.25)) return chance(0.5) ? [...rows, [pageNumber]] : [[pageNumber], ...rows];
    row.splice(integer(0, 1), 0, pageNumber);
    return rows;
  };
  const citations = [
    [`${name()} ${integer(1, 90)} (${year}) ${number}-${Number(number) + 9}`],
    [`${name()}, ${year}`, `Vol. ${integer(1, 90)}, No. ${integer(1, 12)}`],
    [`ISSN ${integer(1000, 9999)}-${integer(1000, 9999)}`, `www.${host}`],
    [
      `${pick(['DOI: ', 'doi:', 'https://doi.org/'])}10.${integer(1000, 9999)}/${writer.createAcronym()}.${year}.${number}`,
    ],
    [
      `${pick(['Copyright', 'Copyright (c)'])} ${year} ${writer.createCompany()}${pick(['', '. All rights reserved.'])}`,
    ],
    [`${integer(1000, 9999)}-${integer(1000, 9999)}/${integer(10, 99)}/$${integer(5, 35)}.00`],
    [`Journal of ${name()}`],
  ];
  return {
    masthead: () => take(citations, 2, 5),
    citation: () => withNumber(take(citations, 1, 2)),
    titles: () => withNumber(random.repeat(1, 3, () => [chance(0.2) ? `${writer.createPerson()} et al.` : name()])),
    revision: () =>
      withNumber(
        take(
          [[writer.createIdentifier()], [`Rev. ${integer(1, 12)}/${year}`], [name(), `Version ${integer(1, 9)}.0`]],
          1,
          3,
        ),
      ),
    address: () => [
      [
        `${writer.createCompany()}, ${integer(1, 400)} ${writer.createName()} Street, ${integer(1e4, 9e4)} ${writer.createName()}`,
      ],
      ...take(
        [
          [
            `Tel. ${integer(200, 999)}-${integer(200, 999)}-${integer(1000, 9999)} | Fax ${integer(200, 999)}-${integer(1000, 9999)}`,
          ],
          [`${pick(['', 'Email: '])}info@${host}`],
          [`www.${host}`],
        ],
        1,
        3,
      ),
    ],
    notice: () => [
      [`${pick(['Downloaded from', 'Published by'])} ${host} on ${integer(1, 28)} May ${year}`],
      ...random.repeat(0, 2, () => [
        `${writer.createPhrase(integer(5, 11))} ${pick(['copyright', 'license', `https://${host}/terms`])}.`,
      ]),
    ],
  };
}

/** Returns the PDF's `bytes`, and the boxes of its `margins`. */
export function generateMarginPage(seed) {
  const random = createRandom(seed);
  const { integer, float, pick, chance, pickKey } = random;
  const writer = new Writer(random, 'en');
  const bands = createBands(random, writer);
  const [width, height] = pick([
    [612, 792],
    [595, 842],
    [595, 842],
    [480, 700],
  ]);
  const left = float(36, 90);
  const right = width - left;
  const [regular, bold] = pick(FAMILIES);
  const size = float(8.5, 12);
  const body = { font: regular, size };
  const leading = size * float(1.15, 1.5);
  const margins = [];
  const layers = { header: [], body: [], footer: [] };
  const addText = (layer, text, x, y, style) =>
    layers[layer].push((page) => page.text(text.replace(/[^ -~]+/g, ' '), x, y, style));
  const addRule = (y, x1 = right) => layers.body.push((page) => page.rule(left, y, x1, y));
  const getX = (align) => ({ left, centre: width / 2, right })[align];

  /** Returns the distance from the edge at which the body may start. */
  function addBand(layer, kind) {
    const rows = bands[kind]();
    // Names at the size of the text, with no page number beside them, are as likely to be a title.
    const mustBeSmall =
      kind === 'address' || kind === 'notice' || (kind === 'titles' && rows.every((row) => row.length === 1));
    const isSmall = mustBeSmall || chance(0.7);
    const fonts = kind === 'titles' || !isSmall || chance(0.6) ? [regular] : pick(FAMILIES);
    const style = { font: pick(fonts), size: size * (isSmall ? float(0.62, 0.92) : float(0.95, 1.08)) };
    const align = pickKey({ left: 3, centre: 2, right: 1.5 });
    const pitch = style.size * float(1.1, 1.5);
    if (kind === 'titles' && chance(0.12))
      rows[layer === 'header' ? 'push' : 'unshift'](['_'.repeat((right - left) / (0.556 * style.size))]);
    const depth = random.skewedFloat(14, rows.length > 2 ? 55 : 85);
    const top = layer === 'header' ? depth : height - depth - rows.length * pitch;
    rows.forEach((row, index) => {
      const font = chance(0.25) ? pick(fonts) : style.font;
      row.forEach((text, position) => {
        const own = row.length > 1 ? ['left', 'right'][position] : align;
        addText(layer, text, getX(own), top + (index + 0.8) * pitch, { font, size: style.size, align: own });
      });
    });
    margins.push([0, top, width, top + rows.length * pitch]);
    const end = depth + rows.length * pitch;
    if (chance(0.3)) addRule(layer === 'header' ? end + 2 : height - end - 2);
    return end + size * float(0.9, 3.5);
  }

  function createLine(style, maxWidth) {
    const words = writer
      .createParagraph(2, 2)
      .replace(/[^ -~]+/g, ' ')
      .split(' ');
    while (words.length > 1 && textWidth(words.join(' '), style) > maxWidth)
      words.length = Math.floor(words.length * 0.9);
    return words.join(' ');
  }

  const header = pickKey({ none: 6, masthead: 3, citation: 2, titles: 4, revision: 1, notice: 0.5 });
  const footer = pickKey({ none: 4, masthead: 1, citation: 2, titles: 1, revision: 2, address: 2, notice: 2 });
  let y = header === 'none' ? float(30, 90) : addBand('header', header);
  let bottom = height - (footer === 'none' ? float(30, 80) : addBand('footer', footer));

  // What opens and closes the body, and is no artifact.
  const opening = header === 'masthead' ? 'title' : pickKey({ prose: 5, title: 4, heading: 3, note: 1.5 });
  if (opening === 'note') {
    const text = pick([
      `(${writer.createPhrase(integer(2, 6))})`,
      `Amounts in ${pick(['thousands', 'millions of euros'])}`,
      `Table ${integer(1, 9)}. ${writer.createPhrase(integer(3, 8))}`,
    ]);
    y = Math.max(y, 50) + size;
    addText('body', text, left, y, { font: regular, size: size * float(0.75, 1) });
    y += size * random.skewedFloat(0.5, 20);
  } else if (opening !== 'prose') {
    const align = pick(['left', 'centre']);
    const style = {
      font: chance(0.8) ? bold : regular,
      size: size * (opening === 'title' ? random.skewedFloat(1, 2) : float(1, 1.25)),
      align,
    };
    const number = opening === 'heading' && chance(0.5) ? `${integer(1, 40)}${pick(['.', '', '.1'])} ` : '';
    for (let count = opening === 'title' ? integer(1, 3) : 1; count > 0; count--) {
      y += LEADING_EM * style.size;
      addText(
        'body',
        number + writer.createPhrase(integer(1, style.size < 14 ? 7 : 4), pick(['title', 'upper', 'sentence'])),
        getX(align),
        y,
        style,
      );
    }
    y += size * random.skewedFloat(0.3, 5);
    if (opening === 'title' && chance(0.5)) {
      addText('body', `${writer.createPerson()}, ${writer.createPerson()}`, getX(align), y + size, { ...body, align });
      y += size * float(2, 4);
    }
  }
  if (chance(0.4)) {
    const style = { font: regular, size: size * float(0.72, 0.9) };
    const notes = random.repeat(1, 3, (index) => {
      const label = pick([`${index + 1} `, `${index + 1} `, '* ', 'Source: ', 'Note: ']);
      if (chance(0.25))
        return `${label}${pick(['', 'See ', 'Available at '])}https://${writer.createName().toLowerCase()}.org/${integer(1, 9999)}`;
      return (
        label +
        createLine(style, float(0.3, 0.9) * (right - left)) +
        pick(['.', '.', `, p. ${integer(2, 300)}.`, ` (${integer(1980, 2024)}).`])
      );
    });
    for (const note of notes.reverse()) {
      addText('body', note, left, bottom, style);
      bottom -= LEADING_EM * style.size;
    }
    if (chance(0.6)) addRule(bottom, left + 120);
    bottom -= size * float(0.5, 2.5);
  }
  if (chance(0.2)) bottom -= float(0, 0.4) * height;
  const paragraphGap = chance(0.5) ? 0 : size * float(0.4, 1.2);
  let isLast = opening !== 'prose' || chance(0.4);
  for (y += size; y <= bottom; y += leading) {
    const isFirst = isLast;
    isLast = chance(0.18);
    const line = createLine(body, (isLast ? float(0.15, 0.9) : 1) * (right - left)) + (isLast ? '.' : '');
    addText('body', isFirst ? line : line.toLowerCase(), left, y, body);
    if (isLast) y += paragraphGap;
  }

  const order = pick([
    ['header', 'body', 'footer'],
    ['header', 'footer', 'body'],
    ['body', 'header', 'footer'],
  ]);
  const bytes = onePage((page) => order.flatMap((layer) => layers[layer]).map((draw) => draw(page)), { width, height });
  return { bytes, margins };
}
