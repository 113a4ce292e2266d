// Unit checks on Markdown, in the manner of olmOCR-bench. Unlike there, Markdown escapes and tags are undone before
// text is compared, and a page with no output fails its "absent" checks.

const ENTITIES = { amp: '&', lt: '<', gt: '>', quot: '"', '#39': "'" };
const toPlainText = (text) =>
  text
    .replace(/<\/?(sup|sub|b|i|u)>|(?<!\\)(\*{1,3}|~~)/g, '')
    .replace(/<\/?(br|table|thead|tbody|tr|td|th)\b[^>]*>/g, ' ')
    .replace(/\\([!-/:-@[-`{-~])/g, '$1')
    .replace(/&(amp|lt|gt|quot|#39);/g, (_, name) => ENTITIES[name])
    .replace(/\*/g, '')
    .normalize('NFKC')
    .replace(/[‘’‚]/g, "'")
    .replace(/[“”„]/g, '"')
    .replace(/[‐–—‒−]/g, '-')
    .replace(/\s+/g, ' ')
    .trim();

/** The end offsets of `pattern` in `text`, with at most `maxEditCount` edits. `isAnchored` fixes its start at 0. */
function findMatchEnds(pattern, text, maxEditCount, isAnchored = false) {
  const costs = Array.from({ length: pattern.length + 1 }, (_, i) => i);
  const ends = [];
  for (let index = 0; index < text.length; index++) {
    let diagonal = costs[0];
    if (isAnchored) costs[0]++;
    for (let i = 1; i <= pattern.length; i++) {
      [diagonal, costs[i]] = [
        costs[i],
        Math.min(costs[i] + 1, costs[i - 1] + 1, diagonal + (pattern[i - 1] === text[index] ? 0 : 1)),
      ];
    }
    if (costs[pattern.length] <= maxEditCount) ends.push(index + 1);
  }
  return ends;
}

function containsText({ text, max_diffs = 0, case_sensitive = true, first_n, last_n }, markdown) {
  let [pattern, page] = [text, markdown].map((part) =>
    case_sensitive ? toPlainText(part) : toPlainText(part).toLowerCase(),
  );
  if (first_n || last_n) page = (first_n ? page.slice(0, first_n) : '') + (last_n ? page.slice(-last_n) : '');
  return findMatchEnds(pattern, page, Math.min(max_diffs, (pattern.length - 1) >> 1)).length > 0;
}

/** Each table as rows of cells. A spanning cell is the same object in every position that it covers. */
function parseGrids(markdown) {
  const pipes = (markdown.match(/(^\|.*\n?)+/gm) ?? []).map((table) =>
    table
      .trim()
      .split('\n')
      .filter((line) => !/^[-:| ]*-[-:| ]*$/.test(line))
      .map((line) =>
        line
          .split(/(?<!\\)\|/)
          .slice(1, -1)
          .map((text) => ({ text: toPlainText(text) })),
      ),
  );
  const html = (markdown.match(/<table[\s\S]*?<\/table>/g) ?? []).map((table) => {
    const grid = [];
    table.match(/<tr[\s\S]*?<\/tr>/g).forEach((line, row) => {
      grid[row] ??= [];
      for (const [, attributes, text] of line.matchAll(/<t[dh]\b([^>]*)>([\s\S]*?)<\/t[dh]>/g)) {
        const getSpan = (name) => Number(attributes.match(`${name}span="(\\d+)"`)?.[1] ?? 1);
        const [cell, col] = [{ text: toPlainText(text) }, [...grid[row], undefined].findIndex((occupant) => !occupant)];
        for (let i = 0; i < getSpan('row'); i++)
          for (let j = 0; j < getSpan('col'); j++) {
            grid[row + i] ??= [];
            grid[row + i][col + j] = cell;
          }
      }
    });
    return grid;
  });
  return [...pipes, ...html];
}

const DIRECTIONS = {
  up: [-1, 0],
  down: [1, 0],
  left: [0, -1],
  right: [0, 1],
  top_heading: [-1, 0],
  left_heading: [0, -1],
};

/** A neighbour is the next cell in that direction; a heading is any cell in that direction. */
function containsCell(check, markdown) {
  const matchesText = (cell, text) =>
    findMatchEnds(toPlainText(text), cell.text, Math.min(check.max_diffs ?? 0, text.length >> 1), true).at(-1) ===
    cell.text.length;
  return parseGrids(markdown).some((grid) =>
    grid.some((cells, row) =>
      cells.some(
        (cell, col) =>
          matchesText(cell, check.cell) &&
          Object.entries(DIRECTIONS).every(([name, [down, right]]) => {
            if (!check[name]) return true;
            const neighbours = [];
            for (let [r, c] = [row, col]; grid[r]?.[c]; r += down, c += right)
              if (grid[r][c] !== cell) neighbours.push(grid[r][c]);
            return (name.endsWith('heading') ? neighbours : neighbours.slice(0, 1)).some((other) =>
              matchesText(other, check[name]),
            );
          }),
      ),
    ),
  );
}

export const CHECK_FUNCTIONS = {
  present: containsText,
  absent: (check, markdown) => /\p{L}/u.test(markdown) && !containsText(check, markdown),
  order({ before, after, max_diffs = 0 }, markdown) {
    const [first, second] = [before, after].map((text) =>
      findMatchEnds(toPlainText(text), toPlainText(markdown), max_diffs).map((end) => end - toPlainText(text).length),
    );
    return first[0] < second.at(-1);
  },
  table: containsCell,
};
