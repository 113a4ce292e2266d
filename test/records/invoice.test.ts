import { describe, expect, test } from 'vitest';
import { LabelSet } from '../../src/analysis/records/labels.ts';
import { extractRecords, open, PdfError } from '../../src/index.ts';
import { TestPdf, textString } from '../support/pdf.ts';
import { getCodes, getColumn, INVOICE, readAll, readOne, typeset } from './support.ts';

test('fields and rows, each with its source', async () => {
  const record = await readOne('invoice', INVOICE);
  expect(record.fields).toEqual({
    number: 'INV-204',
    date: '2025-03-14',
    dueDate: null,
    currency: 'GBP',
    seller: 'Norvik Ltd',
    buyer: null,
    net: 1200.5,
    tax: 240.1,
    total: 1440.6,
  });
  expect(record.rows).toEqual([
    { description: 'Copy paper', quantity: 3, price: 0.1, amount: 0.3 },
    { description: 'Tax advice over two days', quantity: 2, price: 600.1, amount: 1200.2 },
  ]);
  expect(record.diagnostics).toEqual([]);
  const [{ x0, top, x1, bottom }] = await (await open(typeset(INVOICE).bytes())).search('£1,440.60');
  expect(record.sources.fields.total).toEqual({ page: 1, box: { x0, top, x1, bottom }, text: '£1,440.60' });
  expect(record.sources.rows[1].amount.text).toBe('1,200.20');
});

test.each([
  ['total', '£1,440.60', '£1,440.61', 1440.61],
  ['rows', '| 0.30', '| 0.31', 1440.6],
])('a misprint in %s is reported, and no value is changed', async (field, printed, misprinted, total) => {
  const record = await readOne('invoice', INVOICE.replace(printed, misprinted));
  expect(record.fields.total).toBe(total);
  expect(record.diagnostics).toMatchObject([{ code: 'SUM_MISMATCH', fields: expect.arrayContaining([field]) }]);
  expect(record.diagnostics[0].message).toContain('by 0.01');
});

test('the taxes at two rates are added, since the total confirms their sum', async () => {
  const record = await readOne(
    'invoice',
    INVOICE.replace('VAT 20% | 240.10', 'VAT 5% | 40.05\n| | | VAT 20% | 200.05'),
  );
  expect([record.fields.tax, record.sources.fields.tax.text]).toEqual([240.1, '40.05 + 200.05']);
});

test('a subtotal before a discount is not the net amount', async () => {
  const text = INVOICE.replace('| | | VAT 20% | 240.10', '| | | Discount | -200.50\n| | | VAT 20% | 200.00');
  const record = await readOne('invoice', text.replace('1,440.60', '1,200.00'));
  expect(record).toMatchObject({ fields: { net: null, tax: 200, total: 1200 }, diagnostics: [] });
});

test('each invoice of a file is a record', async () => {
  const records = await readAll('invoice', INVOICE, 'Terms of sale', INVOICE.replace('INV-204', 'INV-205'));
  expect(records.map(({ fields, pages }) => [fields.number, pages])).toEqual([
    ['INV-204', [1, 2]],
    ['INV-205', [3]],
  ]);
});

test('a date that can be read both ways is reported', async () => {
  const text = INVOICE.replace('£', '')
    .replace(/.*Delivery.*/, '')
    .replace('14/03', '04/03');
  expect((await readOne('invoice', text)).diagnostics).toMatchObject([{ code: 'DATE_AMBIGUOUS', fields: ['date'] }]);
  const decided = await readOne('invoice', `${text}\n\nDue date: 04/17/2025`);
  expect(decided).toMatchObject({ fields: { date: '2025-04-03' }, diagnostics: [] });
});

test('another kind of document does not match, and a bad file is an error', async () => {
  expect(getCodes(await readOne('invoice', 'Minutes of the meeting\nAll were present.'))).toEqual([
    'TEMPLATE_MISMATCH',
  ]);
  expect(getCodes(await readOne('invoice', ''))).toEqual(['TEMPLATE_MISMATCH']);
  await expect(extractRecords(new Uint8Array(9), 'invoice')).rejects.toThrow(PdfError);
});

test('a scan is read through OCR', { timeout: 120_000 }, async () => {
  const page = await (await open(typeset(INVOICE).bytes())).page(1);
  const { data, width, height } = await page.render({
    dpi: 300,
    format: 'jpeg',
    region: { x0: 0, top: 0, x1: 612, bottom: 250 },
  });
  const scan = new TestPdf();
  const entries = `/Subtype /Image /Width ${width} /Height ${height} /ColorSpace /DeviceRGB /BitsPerComponent 8 /Filter /DCTDecode`;
  scan.page({ height: 250 }).image(0, 0, 612, 250, scan.stream(data, entries));
  const [record] = await extractRecords(scan.bytes(), 'invoice');
  expect(record.fields).toMatchObject({ number: 'INV-204', date: '2025-03-14', tax: 240.1, total: 1440.6 });
  expect(getColumn(record, 'amount')).toEqual([0.3, 1200.2]);
});

describe('an embedded invoice', () => {
  const nest = (path: string, content: string | number) =>
    path.split('/').reduceRight((inner, name) => `<x:${name}>${inner}</x:${name}>`, String(content));
  const buildCii = (total: number) =>
    `<x:CrossIndustryInvoice xmlns:x="urn:x">${nest('ExchangedDocument', nest('ID', 'INV-204') + nest('IssueDateTime/DateTimeString', 20250314))}${nest(
      'SupplyChainTradeTransaction',
      nest('ApplicableHeaderTradeAgreement/BuyerTradeParty/Name', 'Altamar') +
        nest(
          'ApplicableHeaderTradeSettlement',
          nest('InvoiceCurrencyCode', 'GBP') +
            nest(
              'SpecifiedTradeSettlementHeaderMonetarySummation',
              `<x:TaxTotalAmount currencyID="EUR">280</x:TaxTotalAmount>${nest('TaxTotalAmount', 240.1)}${nest('GrandTotalAmount', total)}`,
            ),
        ),
    )}</x:CrossIndustryInvoice>`;
  const buildUbl = (...amounts: number[]) =>
    `<Invoice xmlns:x="urn:x">${nest('ID', 'INV-204')}${amounts.map((amount) => nest('InvoiceLine', nest('LineExtensionAmount', amount) + nest('Item/Name', 'Item'))).join('')}</Invoice>`;
  async function readWith(xml: string) {
    const pdf = typeset(INVOICE);
    const file = `<< /UF ${textString('factur-x.xml')} /EF << /F ${pdf.stream(xml)} >> >>`;
    pdf.catalog = `/Names << /EmbeddedFiles << /Names [(a) ${file}] >> >>`;
    return (await extractRecords(pdf.bytes(), 'invoice'))[0];
  }

  test('gives its values, and the page gives the rest', async () => {
    const record = await readWith(buildCii(1440.6));
    expect(record).toMatchObject({
      fields: { buyer: 'Altamar', date: '2025-03-14', tax: 240.1, net: 1200.5 },
      diagnostics: [],
    });
    expect(record.sources.fields.buyer).toEqual({ attachment: 'factur-x.xml', text: 'Altamar' });
    expect(record.rows).toHaveLength(2);
  });

  test('may be ZUGFeRD 1', async () => {
    const summation = 'SpecifiedTradeSettlementMonetarySummation';
    const lines = [0.3, 1200.2].map((amount) =>
      nest(
        'IncludedSupplyChainTradeLineItem',
        nest('SpecifiedSupplyChainTradeAgreement/NetPriceProductTradePrice/ChargeAmount', amount) +
          nest('SpecifiedSupplyChainTradeDelivery/BilledQuantity', 1) +
          nest(`SpecifiedSupplyChainTradeSettlement/${summation}/LineTotalAmount`, amount),
      ),
    );
    const transaction = nest(
      'SpecifiedSupplyChainTradeTransaction',
      nest('ApplicableSupplyChainTradeAgreement/BuyerTradeParty/Name', 'Altamar') +
        nest(`ApplicableSupplyChainTradeSettlement/${summation}/GrandTotalAmount`, 1440.6) +
        lines.join(''),
    );
    const record = await readWith(
      `<x:CrossIndustryDocument xmlns:x="urn:x">${nest('HeaderExchangedDocument/ID', 'INV-204')}${transaction}</x:CrossIndustryDocument>`,
    );
    expect(record).toMatchObject({
      fields: { buyer: 'Altamar' },
      rows: [0.3, 1200.2].map((amount) => ({ quantity: 1, price: amount, amount })),
      sources: { fields: { total: { attachment: 'factur-x.xml', text: '1440.6' } } },
      diagnostics: [],
    });
  });

  test('is compared with the page', async () => {
    const message = 'total is 9440.6 in factur-x.xml, but 1440.6 on the page';
    expect((await readWith(buildCii(9440.6))).diagnostics).toEqual([
      { code: 'ATTACHMENT_MISMATCH', message, fields: ['total'] },
    ]);
    expect(await readWith(buildUbl(0.3, 1200.2))).toMatchObject({
      rows: [{ description: 'Item' }, { amount: 1200.2 }],
      diagnostics: [],
    });
    expect(getCodes(await readWith(buildUbl(1200.5)))).toEqual(['ATTACHMENT_MISMATCH']);
  });

  test('is reported if it is damaged', async () => {
    expect(await readWith('<a><b></a>')).toMatchObject({
      fields: { total: 1440.6 },
      diagnostics: [{ code: 'ATTACHMENT_UNREADABLE' }],
    });
  });
});

test('an amount in brackets inside a sentence is not negative', async () => {
  const record = await readOne(
    'invoice',
    'Gesamtbetrag: 119,00 €\nEs sind 19% MwSt. (19,00 €) enthalten. Netto: 100,00 €',
  );
  expect(record.fields).toMatchObject({ net: 100, tax: 19, total: 119 });
});

test.each([
  "AVOIR N° AV-18\nFacture d'origine : FA-377\nDate de la facture d'origine : 14/01/2026\nDate : 18/03/2026",
  'Nota di credito n. 12/NC del 18/03/2026\nA storno della fattura n. 87 del 14/01/2026',
  'Credit note no. CN-18\nOriginal invoice date: 14/01/2026\nDate: 18/03/2026',
])('a credit note has its own date, not that of the invoice that it cites: %j', async (header) => {
  const record = await readOne('invoice', `${header}\n\nTotal: 120,00 €`);
  expect(record.fields.date).toBe('2026-03-18');
});

describe('labels that the template does not know', () => {
  const ROWS = `
  Invoice number: 77
  Invoice date: 14/03/2025

  Item | Description | Qty | Unit price | Amount
  1 | Paper | 2 | 50.00 | 100.00
  2 | Toner | 1 | 60.00 | 60.00`;

  test('the net is the printed amount that the tax and the total imply', async () => {
    const { fields, sources, diagnostics } = await readOne(
      'invoice',
      `${ROWS}\n\n| | | Liable sum | 160.00\n| | | VAT 20% | 32.00\n| | | Total | £192.00`,
    );
    expect(fields).toMatchObject({ net: 160, tax: 32, total: 192 });
    expect(sources.fields.net.text).toBe('160.00');
    expect(diagnostics).toEqual([]);
  });

  test('so is the total, but one that is not printed stays empty', async () => {
    const totals = `${ROWS}\n\n| | | Net | 160.00\n| | | VAT 20% | 32.00`;
    expect((await readOne('invoice', `${totals}\n| | | Remittance | £192.00`)).fields.total).toBe(192);
    expect((await readOne('invoice', `${totals}\n| | | Remittance | £92.00`)).fields.total).toBeNull();
  });

  test('rows and taxes add up to the total where no subtotal is printed', async () => {
    const record = await readOne(
      'invoice',
      `${ROWS}\n\n| | | CGST 9% | 14.40\n| | | SGST 9% | 14.40\n| | | Total | 188.80`,
    );
    expect(record.fields).toMatchObject({ net: null, tax: 28.8, total: 188.8 });
    expect(getColumn(record, 'amount')).toEqual([100, 60]);
    expect(record.diagnostics).toEqual([]);
  });

  test('a tax that the prices include is kept', async () => {
    const { fields } = await readOne('invoice', `${ROWS}\n\n| | | GST | 14.55\n| | | Total | 160.00`);
    expect(fields).toMatchObject({ tax: 14.55, total: 160 });
  });

  test('a table of taxes is read by its columns, not by the labels of its rows', async () => {
    const taxes = '| | Net | VAT | Gross\nVAT 5% | | 100.00 | 5.00 | 105.00\nVAT 20% | | 60.00 | 12.00 | 72.00';
    const { fields } = await readOne('invoice', `${ROWS}\n\n${taxes}\nTotal | | 160.00 | 17.00 | 177.00`);
    expect(fields).toMatchObject({ net: 160, tax: 17, total: 177 });
  });

  test('the date is the one that no other label claims, and not that of a cited quote', async () => {
    const { fields } = await readOne(
      'invoice',
      'Facture n° 77\nSelon devis n° 12 du 03/02/2025\nDate de livraison | 10/03/2025\n\nRennes, le 18/03/2025\nTotal | 10,00 €',
    );
    expect(fields.date).toBe('2025-03-18');
  });
});

test.each([
  ['Zahlbar bis 24.04.2025 mit 2 % Skonto oder bis 14.05.2025 ohne Abzug.', '2025-05-14'],
  ['2,5 % Skonto bei Zahlung bis 24.04.2025, netto bis 14.05.2025', '2025-05-14'],
  ['Zahlbar bis 24.04.2025 abzüglich 2 % Skonto', null],
  ['Bitte überweisen Sie den Betrag bis zum 14. Mai 2025.', '2025-05-14'],
])('the due date of "%s" is %s, never that of a discount', async (terms, expected) => {
  const { fields } = await readOne('invoice', `Rechnung Nr. 7 vom 14.04.2025\nGesamtbetrag | 119,00 €\n\n${terms}`);
  expect(fields.dueDate).toBe(expected);
});

describe('names without a label', () => {
  const DETAILS = '\n\nFactuurnummer: 7\nFactuurdatum: 24-06-2025\nTotaal | € 10,00';
  const ADDRESSEE = 'Groenhuis B.V.\nLaan 4\n2593 BM Den Haag';

  test('the seller is the block with contact details, even after the addressee', async () => {
    const { fields } = await readOne(
      'invoice',
      `${ADDRESSEE}\n\n\nStudio Van Dijk\nOudegracht 112\n3511 AW Utrecht\nKvK: 61884302${DETAILS}`,
    );
    expect(fields).toMatchObject({ seller: 'Studio Van Dijk', buyer: 'Groenhuis B.V.' });
  });

  test('or the name in the imprint', async () => {
    const { fields } = await readOne('invoice', `${ADDRESSEE}${DETAILS}\n\n\nPeeters NV - Kaai 2 - 2000 Antwerpen`);
    expect(fields).toMatchObject({ seller: 'Peeters NV', buyer: 'Groenhuis B.V.' });
  });

  test('two names that nothing sets apart are both left out', async () => {
    const { fields } = await readOne('invoice', `Acme Ltd | | | | Norvik Ltd${DETAILS}`);
    expect(fields).toMatchObject({ seller: null, buyer: null });
  });
});

test('a label that OCR misread by one letter is found, but only in a scan', () => {
  const labels = new LabelSet(['MwSt', 'Rechnungsnummer', 'date']);
  const text = 'MwsSt. Rechnunqsnummer rate';
  expect(labels.match(text, true).map(({ key }) => key)).toEqual(['mwst', 'rechnungsnummer']);
  expect(labels.match(text)).toEqual([]);
});

test('of a net and a gross column, the rows take the one that adds up to the net', async () => {
  const record = await readOne(
    'invoice',
    `Invoice number: 77\nInvoice date: 14/03/2025\n
    Item | Description | | Total | Subtotal\n1 | Paper | | 120.00 | 100.00\n2 | Toner | | 60.00 | 50.00\n
    | | | Net total | 150.00\n| | | VAT 20% | 30.00\n| | | Grand total | 180.00`,
  );
  expect(getColumn(record, 'amount')).toEqual([100, 50]);
});

test('the terms "Net 30" are no net amount', async () => {
  const record = await readOne(
    'invoice',
    'Invoice no: 77\nInvoice date: 14/03/2025\nTax | 5.00\nTotal | 55.00\n\nNet 30',
  );
  expect(record.fields.net).toBeNull();
  expect(getCodes(record)).not.toContain('SUM_MISMATCH');
});

test('a rate under an unknown label is the tax if it makes the total, but a service charge is not', async () => {
  const start = 'Invoice no: 77\nInvoice date: 14/03/2025\nSubtotal | | | | 100.00';
  const county = await readOne('invoice', `${start}\nWake County (7%) | | | | 7.00\nTotal | | | | 107.00`);
  expect(county.fields).toMatchObject({ net: 100, tax: 7, total: 107 });
  const service = await readOne('invoice', `${start}\nService charge 7% | | | | 7.00\nTotal | | | | 107.00`);
  expect(service.fields.tax).toBeNull();
});

test('in a currency without cents, millions show the mark between thousands', async () => {
  const { fields } = await readOne(
    'invoice',
    'Factura nº 7\nSubtotal | $ 2.450.000\nIVA | $ 465.500\nTotal | $ 2.915.500',
  );
  expect(fields).toMatchObject({ net: 2450000, tax: 465500, total: 2915500 });
});

describe('a file that is merged from several senders', () => {
  const AMERICAN = 'Invoice #: A-1041\nDate: 03/04/2025\nDue date: 03/18/2025\nTax | $80.00\nTotal | $1,080.00';
  const GERMAN = 'Rechnung 7712\nDatum: 05.06.2025\nNetto | 2.000,00 €\nMwSt. | 380,00 €\nEndbetrag | 2.380,00 €';

  test('has a record for each, with its own order of day and month', async () => {
    const records = await readAll('invoice', AMERICAN, GERMAN);
    expect(records.map(({ fields: { number, date, total } }) => [number, date, total])).toEqual([
      ['A-1041', '2025-03-04', 1080],
      ['7712', '2025-06-05', 2380],
    ]);
  });

  test('but a page that repeats the number beside another code continues its invoice', async () => {
    const appendix = 'Appendix to A-1041\nReceipt no: 99120\nDate: 02/20/2025\nTotal | $12.00';
    expect(await readAll('invoice', AMERICAN, appendix)).toHaveLength(1);
  });
});
