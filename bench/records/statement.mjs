import { arrangeColumns, createStyle, formatDate, formatMoney, LEFT, toIsoDate, Writer } from './layout.mjs';
import { DETAILS, PAYEES } from './vocabulary.mjs';

const DAY_MS = 86_400_000;

export function createStatementLayout(random) {
  const style = createStyle(random);
  const { words } = style;
  const signs = random.pick([
    'signed',
    'plus',
    'marks',
    'columns',
    'columns',
    'columns',
    ...(style.mark === '.' && style.currency !== 'CHF' ? ['card', 'card', 'sections'] : []),
  ]);
  const isPlain = signs !== 'card' && signs !== 'sections';
  const hasBalance = isPlain && random.chance(0.65);
  const rowDateFormat = random.pick([
    ...style.shortDates,
    ...style.dates.filter((format) => !format.includes('Month')),
  ]);
  const toNumeric = (key) => ({ key, title: words[key], width: 78, isNumeric: true });
  const sides = random.chance(0.8) ? ['debit', 'credit'] : ['credit', 'debit'];
  const columns = [
    { key: 'date', title: words.date, width: 66 },
    ...(random.chance(0.3) && !(hasBalance && signs === 'columns')
      ? [{ key: 'valueDate', title: words.valueDate, width: 66 }]
      : []),
    { key: 'details', title: words.details },
    ...(signs === 'columns' ? sides : ['amount']).map(toNumeric),
    ...(hasBalance ? [toNumeric('balance')] : []),
  ];
  const isNewestFirst = isPlain && random.chance(0.12);
  return {
    style,
    signs,
    hasBalance,
    rowDateFormat,
    isNewestFirst,
    columns: arrangeColumns(columns),
    hasHeader: random.chance(0.92),
    summaryArrangement:
      isPlain && !isNewestFirst && random.chance(0.45) ? null : random.pick(['beside', 'inline', 'below']),
    omitsRepeatedDates: random.chance(0.25),
    amountLine: random.pick(['first', 'first', 'first', 'last', 'middle']),
    hasCarryLines: hasBalance && !isNewestFirst && random.chance(0.5),
    hasSumLine: random.chance(0.4),
    detailProbability: random.pick([0, 0.3, 0.8]),
    accountCount: random.pick([1, 1, 1, 1, 2]),
  };
}

/** The PDF, and the truth for each of its records. */
export function writeStatements(layout, random) {
  const { style } = layout;
  const writer = new Writer(style);
  const from = Date.UTC(2024, random.pick([2, 6, 11]), random.pick([1, 15]));
  const to = from + 29 * DAY_MS;
  writer.addPage();
  writer.put(style.words.statement, LEFT, { isBold: true, size: 15 });
  writer.advance(2);
  const period = style.words.period.replace('<', formatDate(from, style)).replace('>', formatDate(to, style));
  for (const text of [
    `Norvik Bank, ${style.town}`,
    period,
    ...(layout.signs === 'card' ? ['Credit limit 9,000.00'] : []),
  ]) {
    writer.put(text, LEFT);
    writer.advance(1.3);
  }
  const records = random.repeat(layout.accountCount, layout.accountCount, () =>
    writeAccount(writer, layout, from, to, random),
  );
  return { pdf: writer.pdf, records };
}

/** The cells that show `cents` in the layout's convention. */
function formatAmount(cents, { signs, style }) {
  const magnitude = formatMoney(Math.abs(cents), style);
  const [debitMark, creditMark] = style.words.marks.split(' ');
  if (signs === 'columns') return { [cents < 0 ? 'debit' : 'credit']: magnitude };
  if (signs === 'marks') return { amount: `${magnitude} ${cents < 0 ? debitMark : creditMark}` };
  if (signs === 'card') return { amount: cents < 0 ? `${magnitude} CR` : magnitude };
  if (signs === 'plus') return { amount: cents < 0 ? magnitude : `+${magnitude}` };
  return { amount: signs === 'sections' ? magnitude : formatMoney(cents, style) };
}

function writeAccount(writer, layout, from, to, random) {
  const { style, columns, signs } = layout;
  const { words } = style;
  const account = `${random.integer(100, 999)}-${random.integer(100_000, 999_999)}`;
  const opening = random.integer(-20_000, 900_000);
  let closing = opening;
  const days = random.repeat(3, random.pick([8, 20, 70]), () => random.integer(0, 29)).sort((a, b) => a - b);
  const rows = days.map((day) => {
    const cents = random.skewedInteger(100, 200_000) * (random.chance(0.3) === (signs === 'card') ? -1 : 1);
    closing += cents;
    const details = random.chance(layout.detailProbability) ? random.repeat(1, 2, () => random.pick(DETAILS)) : [];
    return { time: from + day * DAY_MS, cents, balance: closing, lines: [random.pick(PAYEES), ...details] };
  });
  if (layout.isNewestFirst) rows.reverse();
  if (signs === 'sections') rows.sort((a, b) => Math.sign(b.cents) - Math.sign(a.cents));

  const formatBalance = (cents, hasSymbol) => {
    if (signs !== 'card' && signs !== 'marks') return formatMoney(cents, style, hasSymbol);
    return formatAmount(cents, { signs, style: { ...style, hasRowSymbols: hasSymbol ?? style.hasRowSymbols } }).amount;
  };
  const openingLabel = words.opening.replace('@', formatDate(from, style));
  const closingLabel = words.closing.replace('@', formatDate(to, style));
  const putSummaryRow = (label, cents) => {
    const cells = layout.hasBalance
      ? { balance: formatBalance(cents) }
      : signs === 'columns'
        ? { credit: formatBalance(cents) }
        : { amount: formatBalance(cents) };
    writer.putCells(columns, { details: label, ...cells });
    writer.advance(1.5);
  };
  const putHeader = () => layout.hasHeader && writer.putHeader(columns);
  if (writer.y > 600) writer.addPage();
  writer.advance(2);
  writer.put(`${words.account}${style.colon} ${account} (${style.currency})`, LEFT, { isBold: true });
  writer.advance(2.5);
  if (layout.summaryArrangement) {
    const pairs = [
      [openingLabel, formatBalance(opening, true)],
      [closingLabel, formatBalance(closing, true)],
    ];
    writer.putPairs(pairs, layout.summaryArrangement, LEFT);
  }
  if (signs !== 'sections') putHeader();
  if (!layout.summaryArrangement) putSummaryRow(openingLabel, opening);
  for (const [index, { time, cents, balance, lines }] of rows.entries()) {
    const previous = rows[index - 1];
    if (writer.isFull) {
      if (layout.hasCarryLines) putSummaryRow(words.carried, previous.balance);
      writer.addPage();
      if (style.repeatsHeader) putHeader();
      if (layout.hasCarryLines) putSummaryRow(words.carried, previous.balance);
    }
    const startsSection = signs === 'sections' && Math.sign(cents) !== Math.sign(previous?.cents ?? 0);
    if (startsSection) {
      writer.advance(1.5);
      writer.put(cents > 0 ? 'Deposits and other credits' : 'Withdrawals and other debits', LEFT, {
        isBold: true,
        size: 11,
      });
      writer.advance(2);
      putHeader();
    }
    const date = formatDate(time, style, layout.rowDateFormat);
    const isDateOmitted = layout.omitsRepeatedDates && previous?.time === time && !startsSection;
    const lineIndex = { first: 0, last: lines.length - 1, middle: style.rowGap > 0 ? (lines.length - 1) / 2 : 0 }[
      layout.amountLine
    ];
    const y = writer.y + lineIndex * style.leading;
    writer.putCells(columns, { ...formatAmount(cents, layout), balance: formatBalance(balance) }, y);
    if (!isDateOmitted)
      writer.putCells(
        columns,
        { date, valueDate: formatDate(time + DAY_MS, style, layout.rowDateFormat) },
        layout.amountLine === 'last' ? writer.y : y,
      );
    for (const details of lines) {
      writer.putCells(columns, { details });
      writer.advance();
    }
    writer.y += style.rowGap;
  }
  if (layout.hasSumLine && signs === 'columns') {
    const sumSide = (sign) =>
      formatMoney(
        rows.reduce((sum, { cents }) => sum + Math.max(0, sign * cents), 0),
        style,
      );
    writer.putCells(columns, { details: words.sum, debit: sumSide(-1), credit: sumSide(1) });
    writer.advance(1.5);
  }
  if (!layout.summaryArrangement) putSummaryRow(closingLabel, closing);
  return {
    fields: {
      account,
      from: toIsoDate(from),
      to: toIsoDate(to),
      currency: style.currency,
      opening: opening / 100,
      closing: closing / 100,
    },
    rows: rows.map(({ time, cents, balance, lines }) => ({
      date: toIsoDate(time),
      description: lines.join(' '),
      amount: cents / 100,
      ...(layout.hasBalance && { balance: balance / 100 }),
    })),
  };
}
