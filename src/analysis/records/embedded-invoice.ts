// An invoice that is embedded as XML: UN/CEFACT Cross Industry Invoice (Factur-X, ZUGFeRD 1 and 2), or OASIS UBL.
import { DOMParser, type Element } from '@xmldom/xmldom';
import type { Attachment } from '../../model/annotation.ts';
import { getErrorMessage, PdfError } from '../../model/errors.ts';
import type { DocumentRecord, RecordValue, ValueSource, ValueType } from '../../model/record.ts';
import { getChildren } from '../catalog/xfa/elements.ts';
import { decodeXml } from '../catalog/xml-encoding.ts';
import type { CompiledTemplate } from './compiled-template.ts';
import { formatDecimal, sumDecimals, toDecimal } from './decimal.ts';
import { normalizeLabel } from './labels.ts';
import type { RecordBuilder } from './record-builder.ts';

/** Paths of local names. `a|b` is either name, and the first of several paths that has a value wins. */
interface Syntax {
  fields: Record<string, string[]>;
  lines: string;
  columns: Record<string, string[]>;
  lineTotal: string;
}

const DOCUMENT = 'ExchangedDocument|HeaderExchangedDocument';
const TRANSACTION = 'SupplyChainTradeTransaction|SpecifiedSupplyChainTradeTransaction';
const AGREEMENT = `${TRANSACTION}/ApplicableHeaderTradeAgreement|ApplicableSupplyChainTradeAgreement`;
const SETTLEMENT = `${TRANSACTION}/ApplicableHeaderTradeSettlement|ApplicableSupplyChainTradeSettlement`;
const TOTALS = `${SETTLEMENT}/SpecifiedTradeSettlementHeaderMonetarySummation|SpecifiedTradeSettlementMonetarySummation`;

const CII: Syntax = {
  fields: {
    number: [`${DOCUMENT}/ID`],
    date: [`${DOCUMENT}/IssueDateTime/DateTimeString`],
    dueDate: [`${SETTLEMENT}/SpecifiedTradePaymentTerms/DueDateDateTime/DateTimeString`],
    currency: [`${SETTLEMENT}/InvoiceCurrencyCode`],
    seller: [`${AGREEMENT}/SellerTradeParty/Name`],
    buyer: [`${AGREEMENT}/BuyerTradeParty/Name`],
    net: [`${TOTALS}/TaxBasisTotalAmount`],
    tax: [`${TOTALS}/TaxTotalAmount`],
    total: [`${TOTALS}/GrandTotalAmount`],
  },
  lines: `${TRANSACTION}/IncludedSupplyChainTradeLineItem`,
  columns: {
    description: ['SpecifiedTradeProduct/Name'],
    quantity: ['SpecifiedLineTradeDelivery|SpecifiedSupplyChainTradeDelivery/BilledQuantity'],
    price: ['SpecifiedLineTradeAgreement|SpecifiedSupplyChainTradeAgreement/NetPriceProductTradePrice/ChargeAmount'],
    amount: [
      'SpecifiedLineTradeSettlement/SpecifiedTradeSettlementLineMonetarySummation/LineTotalAmount',
      'SpecifiedSupplyChainTradeSettlement/SpecifiedTradeSettlementMonetarySummation/LineTotalAmount',
    ],
  },
  lineTotal: `${TOTALS}/LineTotalAmount`,
};

const getPartyPaths = (party: string): string[] => [
  `${party}/Party/PartyLegalEntity/RegistrationName`,
  `${party}/Party/PartyName/Name`,
];

const UBL: Syntax = {
  fields: {
    number: ['ID'],
    date: ['IssueDate'],
    dueDate: ['DueDate', 'PaymentMeans/PaymentDueDate'],
    currency: ['DocumentCurrencyCode'],
    seller: getPartyPaths('AccountingSupplierParty'),
    buyer: getPartyPaths('AccountingCustomerParty'),
    net: ['LegalMonetaryTotal/TaxExclusiveAmount'],
    tax: ['TaxTotal/TaxAmount'],
    total: ['LegalMonetaryTotal/TaxInclusiveAmount'],
  },
  lines: 'InvoiceLine|CreditNoteLine',
  columns: {
    description: ['Item/Name', 'Item/Description'],
    quantity: ['InvoicedQuantity|CreditedQuantity'],
    price: ['Price/PriceAmount'],
    amount: ['LineExtensionAmount'],
  },
  lineTotal: 'LegalMonetaryTotal/LineExtensionAmount',
};

const SYNTAX_BY_ROOT = new Map([
  ['CrossIndustryInvoice', CII],
  ['CrossIndustryDocument', CII],
  ['Invoice', UBL],
  ['CreditNote', UBL],
]);
const STANDARD_NAME = /^(?:factur-x|zugferd-invoice|xrechnung)\.xml$/i;
/** A name is printed in too many ways to compare. */
const COMPARED_FIELDS = ['number', 'date', 'dueDate', 'currency', 'net', 'tax', 'total'];

const selectElements = (root: Element, path: string): Element[] =>
  path
    .split('/')
    .reduce(
      (parents, step) => parents.flatMap((parent) => step.split('|').flatMap((name) => getChildren(parent, name))),
      [root],
    );

/** The first text at `paths`. An amount may be repeated in the currency of the tax office, which is skipped. */
function selectText(root: Element, paths: readonly string[] = [], currency?: string): string | undefined {
  return paths
    .flatMap((path) => selectElements(root, path))
    .filter((element) => !currency || (element.getAttribute('currencyID') || currency) === currency)
    .map((element) => element.textContent?.trim())
    .find(Boolean);
}

function parseValue(text: string, type: ValueType): RecordValue {
  if (type === 'amount' || type === 'number') return /^[-+]?\d{0,15}\.?\d+$/.test(text) ? 0 + Number(text) : null;
  if (type !== 'date') return text.replace(/\s+/g, ' ');
  return /^(\d{4})-?(0[1-9]|1[0-2])-?([0-2]\d|3[01])/.exec(text)?.slice(1).join('-') ?? null;
}

/** Replaces printed values by those of the embedded invoice, and reports where they differ. */
export async function applyEmbeddedInvoices(
  attachments: readonly Attachment[],
  records: DocumentRecord[],
  builders: readonly RecordBuilder[],
  template: CompiledTemplate,
): Promise<void> {
  const applied = new Set<number>();
  for (const attachment of attachments) {
    let root: Element | null;
    try {
      const xml = decodeXml(await attachment.bytes()).trimStart();
      root = new DOMParser({ onError: () => {}, locator: false }).parseFromString(xml, 'text/xml').documentElement;
    } catch (error) {
      if (error instanceof PdfError && error.code !== 'DAMAGED') throw error;
      const message = `${attachment.name} cannot be read, so all values are from the page: ${getErrorMessage(error)}`;
      if (STANDARD_NAME.test(attachment.name))
        records[0].diagnostics.push({ code: 'ATTACHMENT_UNREADABLE', message, fields: [] });
      continue;
    }
    const syntax = SYNTAX_BY_ROOT.get(root?.localName ?? '');
    const number = root && syntax && selectText(root, syntax.fields.number);
    if (!root || !syntax || !number) continue;
    const index = Math.max(
      0,
      records.findIndex(({ fields }) => isSameValue(fields.number, number)),
    );
    if (applied.has(index)) continue;
    applied.add(index);
    applyInvoice(root, syntax, attachment.name, records[index], builders[index], template);
  }
}

/** Signs do not count, since a credit note has positive amounts in XML and may print negative ones. */
function isSameValue(a: RecordValue | undefined, b: RecordValue): boolean {
  if (typeof a === 'number' && typeof b === 'number') return Math.abs(a) === Math.abs(b);
  return normalizeLabel(String(a)).replaceAll(' ', '') === normalizeLabel(String(b)).replaceAll(' ', '');
}

function applyInvoice(
  root: Element,
  syntax: Syntax,
  attachment: string,
  record: DocumentRecord,
  builder: RecordBuilder,
  template: CompiledTemplate,
): void {
  const currency = selectText(root, syntax.fields.currency);
  const read = (element: Element, paths: Syntax['fields'], targets: readonly { name: string; type: ValueType }[]) => {
    const values: DocumentRecord['fields'] = {};
    const sources: Record<string, ValueSource> = {};
    for (const { name, type } of targets) {
      const text = Object.hasOwn(paths, name) ? selectText(element, paths[name], currency) : undefined;
      values[name] = text === undefined ? null : parseValue(text, type);
      if (text !== undefined && values[name] !== null) sources[name] = { attachment, text };
    }
    return { values, sources };
  };
  const { values, sources } = read(
    root,
    syntax.fields,
    template.fields.filter(({ hidden }) => !hidden),
  );
  const rows = selectElements(root, syntax.lines)
    .map((line) => read(line, syntax.columns, template.columns))
    .filter((row) => typeof row.values.amount === 'number');
  const replaced = [...Object.keys(sources), ...(rows.length > 0 ? ['rows'] : [])];
  const hasConfirmedRows = record.rows.length > 0 && !record.diagnostics.some(({ fields }) => fields.includes('rows'));
  // What was doubtful on the page no longer matters where the XML has the value.
  record.diagnostics = record.diagnostics
    .filter(({ code }) => code !== 'TEMPLATE_MISMATCH')
    .map((diagnostic) => ({ ...diagnostic, fields: diagnostic.fields.filter((name) => !replaced.includes(name)) }))
    .filter(({ fields }) => fields.length > 0);
  const reportDifference = (name: string, embedded: RecordValue, printed: RecordValue): void => {
    const message = `${name} is ${embedded} in ${attachment}, but ${printed} on the page`;
    record.diagnostics.push({ code: 'ATTACHMENT_MISMATCH', message, fields: [name] });
  };
  for (const name of Object.keys(sources)) {
    const printed = record.fields[name];
    const isPrinted = [printed, builder.listValues(name)[0]].some((value) => isSameValue(value, values[name]));
    if (COMPARED_FIELDS.includes(name) && printed !== null && !isPrinted) reportDifference(name, values[name], printed);
    record.fields[name] = values[name];
    record.sources.fields[name] = sources[name];
  }
  const amounts = rows.map((row) => Number(row.values.amount));
  if (rows.length > 0) {
    const [embedded, printed] = [amounts, record.rows.map(({ amount }) => Number(amount))].map((list) =>
      list.filter(Boolean).map(Math.abs).join(', '),
    );
    if (hasConfirmedRows && embedded !== printed) reportDifference('rows', embedded, printed);
    record.rows = rows.map((row) => row.values);
    record.sources.rows = rows.map((row) => row.sources);
  }
  const checkSum = (terms: string, parts: number[], expected: RecordValue, fields: string[]): void => {
    if (typeof expected !== 'number' || sumDecimals(parts) === toDecimal(expected)) return;
    const message = `in ${attachment}, ${terms} is ${formatDecimal(sumDecimals(parts))}, not ${expected}`;
    record.diagnostics.push({ code: 'SUM_MISMATCH', message, fields });
  };
  if (typeof values.net === 'number')
    checkSum('net + tax', [values.net, Number(values.tax)], values.total, ['net', 'tax', 'total']);
  const lineTotal = parseValue(selectText(root, [syntax.lineTotal]) ?? '', 'amount');
  if (rows.length > 0) checkSum('the sum of the rows', amounts, lineTotal, ['rows']);
}
