// The sender and the recipient of a letter, whose names have no label: from its letterhead and its address blocks.
import { isBareLabel } from './label-context.ts';
import { normalizeLabel } from './labels.ts';
import type { Line, Token } from './line.ts';

const LEGAL_FORM = String.raw`GmbH(?: & Co\.? KG)?|GMBH|mbH|AG|KG|UG|OHG|GbR|e\.K\.|eG|(?:Pty|Pvt|Pte)\.? Ltd\.?|Ltd\.?|LTD\.?|Limited|LIMITED|LLC|LLP|[Ii]nc\.?|INC\.?|Corp\.?|Corporation|C[oO]\.|plc|PLC|SARL|Sàrl|SASU?|EURL|EI|S\.?A\.? (?:DE|de) C\.?V\.?|SA|S\.A\.(?:[US]\.)?|S\.L\.(?:[UP]\.)?|SLU?|S\.[rR]\.[lL]\.|SRL|[Ss]rl|S\.[pP]\.A\.|SpA|SPA|snc|S\.n\.c\.|B\.V\.|BV|N\.V\.|NV|V\.O\.F\.|VOF`;
const COMPANY = new RegExp(
  String.raw`^(?:SARL|SASU?|EURL|SCI) [^\d:,|•·]{3,40}(?<! )|^(?:[^\s:,|•·]+ ){1,7}?(?:\S+, )?(?:${LEGAL_FORM})(?![\w.])(?! (?:${LEGAL_FORM}))|^\S+, (?:${LEGAL_FORM})`,
);
const POSTAL_CODE =
  /(?:^|[,·•|–-] )(?:[A-Z]{1,2}[- ])?\d{4,5}(?: ?[A-Z]{2})? [A-ZÀ-Þ']\D{2}|[A-Za-z],? (?:\d{5}(?:-\d{4})?|[A-Z]{2,3} \d{4})$|\b[A-Z]{1,2}\d[A-Z\d]? \d[A-Z][A-Z\d](?: |\d?$)|^[A-Z][a-z]+ (?:\d{4}|\d{6})$/;
const SALUTATION =
  /^(?:Herrn?|Frau|Firma|Familie|Mr|Mr?s|Miss|M|Mme|Monsieur|Madame|Sra?|Sig|Spett(?:abile)?|Egr|Gent|Dhr|Mevr|De heer)\b\.?/;
const ATTENTION = /^(?:t\.a\.v\.|attn\b|z\. ?H|c\/o|à l.attention)/i;
/** Details that a sender prints about itself only. */
const CONTACT = /@|www\.|\b(?:tel|phone|fax|KvK|SIRE[TN]|RCS|ABN|IBAN|HRB)\b|^\(\d{3}\) \d{3}-/i;
const TAX_NUMBER = /\b(?:VAT|USt|NIF|CIF|IVA|BTW|TVA|GSTIN)\b/i;
const BOLD_FONT = /bold|black|heavy/i;

const MAX_NAME_WORD_COUNT = 8;
const MAX_BLOCK_LINE_COUNT = 5;
const MAX_BLOCK_GAP_EM = 0.9;
/** The lines of neighbouring blocks may lie between two of one block. */
const MAX_SKIPPED_LINE_COUNT = 4;
const MIN_LARGE_SIZE_RATIO = 1.2;
const MAX_SMALL_SIZE_RATIO = 0.9;
/** A letterhead is in this part of the page's height. */
const LETTERHEAD_HEIGHT_RATIO = 0.2;
/** The evidence that a name is the sender's. */
const WEIGHT = { imprint: 3, contact: 2, large: 2, bold: 1, taxNumber: 0.5, first: 1, salutation: -5 };
const MIN_SENDER_LEAD = 1;

interface Party {
  name: Token;
  score: number;
  /** It heads an address block. */
  hasAddress: boolean;
}

export type Parties = Record<'sender' | 'recipient', Token | null>;

const getHeight = ({ top, bottom }: Token): number => bottom - top;

function isName(cell: Token): boolean {
  const { text } = cell;
  const isPlain = /^[A-ZÀ-Þ][^\d:@]{2,}$/.test(text) && text.split(' ').length <= MAX_NAME_WORD_COUNT;
  return (
    COMPANY.test(text) ||
    (isPlain && !isBareLabel(cell) && !ATTENTION.test(text) && text.replace(SALUTATION, '').length > 3)
  );
}

/** The cell in line with `cell` that is next above (`step` -1) or below it. */
function findNeighbour(cell: Token, lines: readonly Line[], step: number): Token | undefined {
  const tolerance = getHeight(cell) / 2;
  for (let count = 1; count <= MAX_SKIPPED_LINE_COUNT; count++) {
    const other = lines[cell.line.index - lines[0].index + step * count]?.cells.find(
      ({ x0, x1 }) => Math.min(Math.abs(x0 - cell.x0), Math.abs(x1 - cell.x1)) < tolerance,
    );
    if (!other) continue;
    const gap = Math.max(other.top - cell.bottom, cell.top - other.bottom);
    return gap < MAX_BLOCK_GAP_EM * Math.min(getHeight(cell), getHeight(other)) ? other : undefined;
  }
}

/** `cell`, and the cells that continue its block in the direction `step`. */
function collectBlock(cell: Token, lines: readonly Line[], step: number): Token[] {
  const block = [cell];
  for (let next = findNeighbour(cell, lines, step); next; next = findNeighbour(next, lines, step)) {
    if (block.length > MAX_BLOCK_LINE_COUNT || (step < 0 && POSTAL_CODE.test(next.text) && !isName(next))) break;
    block.push(next);
  }
  return block;
}

function createParty(cell: Token, lines: readonly Line[], bodyHeight: number, hasAddress: boolean): Party | null {
  const above = findNeighbour(cell, lines, -1);
  // A name under a label is that label's.
  if (above && isBareLabel(above) && getHeight(above) < MIN_LARGE_SIZE_RATIO * bodyHeight) return null;
  const { line } = cell;
  const name = line.slice(cell.from, cell.from + (COMPANY.exec(cell.text)?.[0] ?? cell.text).length);
  const below = collectBlock(cell, lines, 1).map(({ text }) => text);
  const isImprint =
    /^,? ?[,·•|–-]/.test(line.text.slice(name.to, cell.to)) || getHeight(cell) < MAX_SMALL_SIZE_RATIO * bodyHeight;
  const hasSalutation =
    SALUTATION.test(cell.text) || SALUTATION.test(above?.text ?? '') || below.some((text) => ATTENTION.test(text));
  const score =
    WEIGHT.imprint * Number(isImprint) +
    WEIGHT.contact * Number(below.some((text) => CONTACT.test(text))) +
    WEIGHT.taxNumber * Number(below.some((text) => TAX_NUMBER.test(text))) +
    WEIGHT.large * Number(getHeight(cell) > MIN_LARGE_SIZE_RATIO * bodyHeight) +
    WEIGHT.bold * Number(BOLD_FONT.test(line.getFont(cell))) +
    WEIGHT.salutation * Number(hasSalutation);
  return { name, score, hasAddress: hasAddress && !isImprint };
}

/** A party is null unless the first page of `recordLines` sets it apart from the other. */
export function findParties(recordLines: readonly Line[], tableLines: ReadonlySet<Line>): Parties {
  const lines = recordLines.filter(({ page }) => page === recordLines[0].page);
  const cells = lines.filter((line) => !tableLines.has(line)).flatMap((line) => line.cells);
  const bodyHeight = lines.flatMap((line) => line.cells.map(getHeight)).sort((a, b) => a - b)[
    lines.reduce((count, line) => count + line.cells.length, 0) >> 1
  ];
  const addressed = new Set(
    cells
      .filter(({ text }) => POSTAL_CODE.test(text))
      .flatMap((cell) => {
        const block = collectBlock(cell, lines, -1).slice(1);
        const labelIndex = block.findIndex((other) => isBareLabel(other) || other.text.endsWith(':'));
        return block.slice(0, labelIndex < 0 ? undefined : labelIndex).findLast(isName) ?? [];
      }),
  );
  const isLetterhead = (cell: Token): boolean =>
    cell.bottom < LETTERHEAD_HEIGHT_RATIO * cell.line.page.height &&
    getHeight(cell) > MIN_LARGE_SIZE_RATIO * bodyHeight &&
    !cell.line.labels.some(({ from }) => from >= cell.from && from < cell.to) &&
    isName(cell);
  const parties = cells
    .filter((cell) => addressed.has(cell) || COMPANY.test(cell.text) || isLetterhead(cell))
    .flatMap((cell) => createParty(cell, lines, bodyHeight, addressed.has(cell)) ?? []);
  if (parties.length > 0 && parties[0].name.line !== parties[1]?.name.line) parties[0].score += WEIGHT.first;

  // A logo often has the first word of the name that the imprint gives in full.
  const groups = Map.groupBy(parties, ({ name }) => normalizeLabel(name.text).split(' ')[0]);
  const ranked = Array.from(groups.values(), (group) => ({
    name: (group.find(({ name }) => COMPANY.test(name.text)) ?? group[0]).name,
    score: Math.max(...group.map(({ score }) => score)) + Number(group.length > 1),
    isAddressee: group.some(({ hasAddress }) => hasAddress),
  })).sort((a, b) => b.score - a.score);
  const [best, second] = ranked;
  const hasSender = best !== undefined && best.score >= Math.max(0, (second?.score ?? -Infinity) + MIN_SENDER_LEAD);
  const addressees = ranked.filter((party) => party.isAddressee && (hasSender ? party !== best : party.score < 0));
  return { sender: hasSender ? best.name : null, recipient: addressees.length === 1 ? addressees[0].name : null };
}
