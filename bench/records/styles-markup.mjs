// The markup of the files in styles/.
//   @ NAME font=Family_Name size=8     starts a document, and `page` its next page
//   = FIELD VALUE; FIELD VALUE         expected fields
//   = amount 1 2, = date 01-31 ...     expected columns; a date without a year is in DEFAULT_YEAR
//   table 60l 40r [grid]               widths in percent, with alignments; its rows follow, up to an empty line
//   ! A | B                            a header row. In a cell, ` // ` breaks the line
//   # large, ## medium, ~ small, *bold*

const DEFAULT_YEAR = 2025;
const TEXT_FIELDS = ['number', 'account'];
const ALIGNMENTS = { l: 'left', r: 'right', c: 'center' };
const STYLES = {
  '#': 'font-size:2em;font-weight:bold',
  '##': 'font-size:1.35em;font-weight:bold',
  '~': 'font-size:.8em',
};
const CSS = `@page{size:595pt 842pt;margin:40pt} body{margin:0} section{break-after:page;line-height:1.3}
table{width:100%;border-collapse:collapse;table-layout:fixed} td{padding:2pt 4pt;vertical-align:top}
.header td{font-weight:bold;background:#e8e8e8} .grid td{border:.5pt solid #444} p{margin:0;min-height:1.3em}
td:has(+td:empty) b{white-space:nowrap}`;

function parseExpected(lines) {
  const expected = { fields: {}, rows: [] };
  for (const line of lines) {
    const [column, ...items] = line.split(' ');
    if (!line.includes(';')) {
      for (const [index, item] of items.entries()) {
        expected.rows[index] ??= {};
        expected.rows[index][column] = column === 'date' ? item.padStart(10, `${DEFAULT_YEAR}-`) : Number(item);
      }
      continue;
    }
    for (const [, name, text] of line.matchAll(/(\w+) ([^;]+)/g)) {
      const isNumber = !TEXT_FIELDS.includes(name) && !Number.isNaN(Number(text));
      expected.fields[name] = text === 'null' ? null : isNumber ? Number(text) : text;
    }
  }
  return expected;
}

export function parseSet(source) {
  return source
    .split(/^@ /m)
    .slice(1)
    .map((text) => {
      const [heading, ...lines] = text.trimEnd().split('\n');
      const [name, ...settings] = heading.split(' ');
      const { labels, body } = Object.groupBy(lines, (line) => (line.startsWith('= ') ? 'labels' : 'body'));
      return {
        name,
        size: 9.5,
        ...Object.fromEntries(settings.map((setting) => setting.split('='))),
        pages: body.join('\n').split('\npage\n'),
        expected: parseExpected(labels.map((line) => line.slice(2))),
      };
    });
}

function writeInline(source) {
  const [, mark, text] = /^(?:(##?|~) )?(.*)$/.exec(source.trim());
  const html = text
    .replaceAll('&', '&amp;')
    .replace(/(?<!\S)\*([^\s*](?:[^*]*[^\s*])?)\*(?!\S)/g, '<b>$1</b>')
    .replace(/ ?(?<!\S)\/\/(?!\S) ?/g, '<br>');
  return mark ? `<span style="${STYLES[mark]}">${html}</span>` : html;
}

function writeBlock(lines) {
  const start = lines.findIndex((line) => line.startsWith('table '));
  const paragraphs = (start < 0 ? lines : lines.slice(0, start)).map((line) => `<p>${writeInline(line)}</p>`).join('');
  if (start < 0) return paragraphs;
  const columns = Array.from(lines[start].matchAll(/(\d+)([lrc])/g), ([, width, key]) => [width, ALIGNMENTS[key]]);
  const rows = lines.slice(start + 1).map((line) => {
    const cells = line.replace(/^!/, '').split('|');
    const html = columns.map(([, align], index) => `<td align=${align}>${writeInline(cells[index] ?? '')}</td>`);
    return `<tr class="${line.startsWith('!') ? 'header' : ''}">${html.join('')}</tr>`;
  });
  const widths = columns.map(([width]) => `<col width="${width}%">`).join('');
  return `${paragraphs}<table class="${lines[start].endsWith('grid') ? 'grid' : ''}">${widths}${rows.join('')}</table>`;
}

export function writeHtml(documents) {
  const sections = documents.flatMap(({ font, size, pages }) =>
    pages.map((page) => {
      const blocks = page.split('\n\n').map((block) => writeBlock(block.split('\n')));
      return `<section style="font:${size}pt/1.3 '${font.replaceAll('_', ' ')}'">${blocks.join('<p></p>')}</section>`;
    }),
  );
  return `<!doctype html><meta charset="utf-8"><style>${CSS}</style>${sections.join('')}`;
}
