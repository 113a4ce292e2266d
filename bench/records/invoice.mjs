import { arrangeColumns, createStyle, formatDate, formatMoney, LEFT, toIsoDate, Writer } from './layout.mjs';
import { DETAILS } from './vocabulary.mjs';

const DAY_MS = 86_400_000;

export function createInvoiceLayout(random) {
  const style = createStyle(random);
  const { words } = style;
  const description = { key: 'description', title: words.description };
  const quantity = { key: 'quantity', title: words.quantity, width: 52, isNumeric: true };
  const hasFactors = random.chance(0.85);
  const columns = [
    ...(random.chance(0.35) ? [{ key: 'position', title: random.pick(['Pos.', '#']), width: 30 }] : []),
    ...(hasFactors ? (random.chance(0.25) ? [quantity, description] : [description, quantity]) : [description]),
    ...(hasFactors ? [{ key: 'price', title: words.price, width: 85, isNumeric: true }] : []),
    ...(random.chance(0.3) ? [{ key: 'rate', title: '%', width: 40, isNumeric: true }] : []),
    { key: 'amount', title: words.lineTotal, width: 85, isNumeric: true },
  ];
  return {
    style,
    hasFactors,
    columns: arrangeColumns(columns),
    arrangement: random.pick(['beside', 'inline', 'below']),
    totalsArrangement: random.pick(['beside', 'beside', 'beside', 'inline', 'below']),
    isNumberInTitle: random.chance(0.25),
    numberFormat: random.pick(['INV-#', '2025/#', '#', 'F#-A', 'RE #']),
    rates: random.pick([[20], [19], [21], [8.25], [7, 19], [10, 22]]),
    hasDiscount: random.chance(0.2) && words.net !== words.subtotal,
    detailProbability: random.pick([0, 0.4]),
    invoiceCount: random.pick([1, 1, 1, 1, 3]),
  };
}

/** The PDF, and the truth for each of its records. */
export function writeInvoices(layout, random) {
  const writer = new Writer(layout.style);
  const records = random.repeat(layout.invoiceCount, layout.invoiceCount, () => writeInvoice(writer, layout, random));
  return { pdf: writer.pdf, records };
}

function writeInvoice(writer, layout, random) {
  const { style, columns, rates } = layout;
  const { words } = style;
  const number = layout.numberFormat.replace('#', random.integer(1000, 999_999));
  const issued = Date.UTC(2025, 0, random.integer(1, 365));
  const due = issued + random.pick([14, 30]) * DAY_MS;
  const [seller, buyer] = [`Norvik ${style.form}`, `Altamar ${style.form}`];
  writer.addPage();
  writer.put(seller, LEFT, { isBold: true, size: 13 });
  writer.put(style.town, LEFT, { y: writer.y + 14 });
  writer.advance(5);
  for (const [index, text] of [words.buyer + style.colon, buyer, style.town].entries()) {
    writer.put(text, LEFT, { isBold: index === 0 });
    writer.advance();
  }
  writer.advance(2.5);
  writer.put(layout.isNumberInTitle ? `${words.invoice} ${number}` : words.invoice, LEFT, { isBold: true, size: 16 });
  writer.advance(2.5);
  const pairs = [
    [words.customer, String(random.integer(10_000, 99_999))],
    [words.delivered, formatDate(issued - 3 * DAY_MS, style)],
    ...(layout.isNumberInTitle ? [] : [[words.number, number]]),
    [words.issued, formatDate(issued, style)],
    [words.due, formatDate(due, style)],
  ];
  writer.putPairs(pairs, layout.arrangement, 310);
  writer.putHeader(columns);

  const formatRate = (rate) => `${String(rate).replace('.', style.mark)}%`;
  const items = random.repeat(1, random.pick([3, 6, 45]), (index) => {
    const quantity = layout.hasFactors ? random.skewedInteger(1, 30) : 1;
    const price = random.skewedInteger(50, 150_000);
    const item = { description: random.pick(words.items), quantity, price, rate: rates[index % rates.length] };
    if (writer.isFull) {
      writer.addPage();
      if (style.repeatsHeader) writer.putHeader(columns);
    }
    writer.putCells(columns, {
      position: String(index + 1),
      description: item.description,
      quantity: String(quantity),
      price: formatMoney(price, style),
      rate: formatRate(item.rate),
      amount: formatMoney(quantity * price, style),
    });
    writer.advance();
    if (random.chance(layout.detailProbability)) {
      const detail = random.pick(DETAILS);
      writer.putCells(columns, { description: detail });
      item.description += ` ${detail}`;
      writer.advance();
    }
    writer.y += style.rowGap;
    return item;
  });

  const sumItems = (list) => list.reduce((sum, { quantity, price }) => sum + quantity * price, 0);
  const subtotal = sumItems(items);
  const discount = layout.hasDiscount ? Math.round(subtotal / 10) : 0;
  const net = subtotal - discount;
  const taxes = Array.from(
    Map.groupBy(items, ({ rate }) => rate),
    ([rate, list]) => [
      words.tax.replace('@', formatRate(rate)),
      Math.round((sumItems(list) * (net / subtotal) * rate) / 100),
    ],
  );
  const tax = taxes.reduce((sum, [, cents]) => sum + cents, 0);
  const adjustments =
    discount > 0
      ? [
          [words.subtotal, subtotal],
          [words.discount, -discount],
        ]
      : [];
  const totals = [...adjustments, [words.net, net], ...taxes, [words.total, net + tax]];
  if (writer.y > 700) writer.addPage();
  writer.advance();
  writer.putPairs(
    totals.map(([label, cents]) => [label, formatMoney(cents, style, true)]),
    layout.totalsArrangement,
    312,
  );
  return {
    fields: {
      number,
      date: toIsoDate(issued),
      dueDate: toIsoDate(due),
      currency: style.currency,
      seller,
      buyer,
      net: net / 100,
      tax: tax / 100,
      total: (net + tax) / 100,
    },
    rows: items.map(({ description, quantity, price }) => ({
      description,
      ...(layout.hasFactors && { quantity, price: price / 100 }),
      amount: (quantity * price) / 100,
    })),
  };
}
