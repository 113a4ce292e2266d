// What `extractRecords` returns, and the templates that it takes. Both are plain JSON.
import type { Box } from './box.ts';
import type { Warning } from './errors.ts';

/** A date is a string, `YYYY-MM-DD`. */
export type RecordValue = string | number | boolean | null;

export interface PageSource {
  page: number;
  box: Box;
  /** As printed. */
  text: string;
}

export interface AttachmentSource {
  /** The name of the embedded file. */
  attachment: string;
  text: string;
}

export type ValueSource = PageSource | AttachmentSource;

export type RecordDiagnosticCode =
  | 'TEMPLATE_MISMATCH'
  | 'FIELD_MISSING'
  | 'FIELD_AMBIGUOUS'
  | 'DATE_AMBIGUOUS'
  | 'SUM_MISMATCH'
  | 'BALANCE_MISMATCH'
  | 'PRODUCT_MISMATCH'
  | 'UNCHECKED'
  | 'ATTACHMENT_MISMATCH'
  | 'ATTACHMENT_UNREADABLE';

/** Says that the values in `fields` may be wrong. `rows` stands for the rows. */
export interface RecordDiagnostic {
  code: RecordDiagnosticCode;
  message: string;
  fields: string[];
}

/** One invoice, one account of a statement, or one instance of a user's template. */
export interface DocumentRecord {
  /** Every field of the template; null where none was found. */
  fields: { [name: string]: RecordValue };
  rows: { [column: string]: RecordValue }[];
  /** In the shape of `fields` and `rows`, with an entry for each value that is not null. */
  sources: { fields: { [name: string]: ValueSource }; rows: { [column: string]: ValueSource }[] };
  diagnostics: RecordDiagnostic[];
  /** The numbers of the pages that it was read from. */
  pages: number[];
  /** What could not be read, on those pages or in the whole file. */
  warnings: Warning[];
}

/** An `id` is a code with a digit in it. An `amount` is a `number` that is expected to have decimals or a currency. */
export type ValueType = 'text' | 'id' | 'amount' | 'number' | 'date' | 'currency' | 'boolean';

/** Where a field's value is. A value must satisfy every key that is given. */
export interface Locator {
  /** Printed beside or above the value. Case, accents and punctuation do not count. */
  labels?: string[];
  /** By default the value may be on either side of its label. */
  position?: 'right' | 'below';
  /** A regular expression. The value is its first group, or else its match. */
  pattern?: string;
  /** In points from the top left. A negative `page` counts from the record's last page. */
  region?: Box & { page?: number };
  /** Part of the name of the value's font. */
  font?: string;
  /** The date is one end of a range such as `1 May - 31 May 2025`. */
  range?: 'start' | 'end';
  /** The value is the name in the letterhead, or in the address block of the addressee. Not with `labels`. */
  party?: 'sender' | 'recipient';
}

export interface FieldTemplate extends Locator {
  /** Default `text`. */
  type?: ValueType;
  /** Tried in order, when the field's own locator finds nothing or fails a check. */
  fallbacks?: Locator[];
  /** A value is ignored if its clause, or its label's, has one of these: `discount` for a due date. */
  excludedLabels?: string[];
  /** Which of equally good values to take. Default `first`. */
  pick?: 'first' | 'last';
  /** It may be printed in parts, such as a tax for each rate. Their sum is used only if a check confirms it. */
  additive?: boolean;
  /** Under an unknown label, it is the printed amount that makes a sum check hold with the check's other terms. */
  inferable?: boolean;
  /** A record without it gets FIELD_MISSING. */
  required?: boolean;
  /** A record without it takes the value of the record before. */
  inherited?: boolean;
  /** It serves checks, and is not in the record. */
  hidden?: boolean;
}

export interface ColumnTemplate {
  /** Default `text`. */
  type?: Exclude<ValueType, 'currency' | 'boolean'>;
  /** Its headers. Of several columns that match, a text column takes all, and any other the earliest label. */
  labels: string[];
  /** Headers of a separate column, or of a section, whose amounts are debits. */
  debitLabels?: string[];
  creditLabels?: string[];
  /** A line is a row if it has a value here. Exactly one column is the key. */
  key?: boolean;
  /** A row without a value takes that of the row above. */
  inherited?: boolean;
}

/** The terms add up to one of `equals`. A term is a field, or `rows.COLUMN` for the sum of a column. */
export interface SumCheck {
  /** The check is skipped if the first term has no value. Any other term without a value counts as 0. */
  sum: string[];
  equals: string[];
  /** Fields whose every printed value may be added, subtracted or left out: discounts, shipping. A term of `sum` here may only be left out. */
  adjustments?: string[];
  /** The check is skipped if one of these fields has a value. */
  unless?: string[];
}

/** The column `balance` changes by the key column in each row, from the top or from the bottom. */
export interface BalanceCheck {
  balance: string;
  /** The field with the balance before the first row. */
  start?: string;
  /** A field that takes the last balance, if it is not printed under a label of its own. */
  end?: string;
}

/** In each row, the two columns multiply to the key column. */
export interface ProductCheck {
  product: string[];
  /** It identifies columns, but a row that fails gets no diagnostic. */
  advisory?: boolean;
}

export type TemplateCheck = SumCheck | BalanceCheck | ProductCheck;

export interface Template {
  $schema?: string;
  /** For messages. */
  name?: string;
  fields: { [name: string]: FieldTemplate };
  columns?: { [name: string]: ColumnTemplate };
  checks?: TemplateCheck[];
  /** Labels and headers of other things. "Delivery date" here keeps the label "Date" from matching it. */
  ignore?: string[];
  /** Labels of lines that are not rows, such as totals. Those of amount fields need not be repeated. */
  summaryLabels?: string[];
  /** If one is printed, balances are debts, as on a card statement: debits are positive. */
  liabilityLabels?: string[];
  /** A new record starts where one of these fields has a new value. */
  splitOn?: string[];
  /** By default both are decided over the document. */
  dateOrder?: 'dmy' | 'mdy';
  decimalMark?: '.' | ',';
  /** Use an embedded Factur-X, ZUGFeRD or UBL invoice, for the fields and columns that `invoice` has. */
  embeddedInvoice?: boolean;
}

export type TemplateName = 'invoice' | 'statement';
