import type { Line } from './line.ts';

/** The ISO 4217 codes in common use that are not also words. */
const CODES =
  'AED ARS AUD BDT BGN BHD BRL CAD CHF CLP CNY COP CZK DKK EGP EUR GBP GHS HKD HUF IDR ILS INR ISK JPY KES KRW KWD LKR MAD MXN MYR NGN NOK NZD OMR PEN PHP PKR PLN QAR RON RSD RUB SAR SEK SGD THB TND TRY TWD UAH USD VND XAF XOF ZAR';

// biome-ignore format: a table
const SYMBOLS: Record<string, string> = {
  '€': 'EUR', '£': 'GBP', '₹': 'INR', '₩': 'KRW', '₪': 'ILS', '₺': 'TRY', '₽': 'RUB', '฿': 'THB', '₦': 'NGN',
  US$: 'USD', CA$: 'CAD', C$: 'CAD', AU$: 'AUD', A$: 'AUD', NZ$: 'NZD', HK$: 'HKD', S$: 'SGD', R$: 'BRL', MX$: 'MXN',
  RM: 'MYR', zł: 'PLN', Kč: 'CZK', Euro: 'EUR', EURO: 'EUR', euros: 'EUR', Euros: 'EUR', EUROS: 'EUR', euro: 'EUR', $: '$', '¥': '¥',
};

/** The source of a regular expression for any currency. */
export const CURRENCY = [...CODES.split(' '), ...Object.keys(SYMBOLS)].join('|').replaceAll('$', '\\$');
const CURRENCY_WORD = new RegExp(`(?<![A-Za-z])(?:${CURRENCY})(?![A-Za-z])`, 'g');

/** An ISO 4217 code, or a sign that several currencies share. */
export const getCurrencyCode = (printed: string): string => SYMBOLS[printed] ?? printed;

export const matchCurrencies = (text: string) => text.matchAll(CURRENCY_WORD);

export const removeCurrencies = (text: string): string => text.replace(CURRENCY_WORD, ' ');

const US_STATES =
  'A[KLRZ]|C[AOT]|D[CE]|FL|GA|HI|I[ADLN]|K[SY]|LA|M[ADEINOST]|N[CDEHJMVY]|O[HKR]|PA|RI|S[CD]|T[NX]|UT|V[AT]|W[AIVY]';

/** What an address or a tax number says about a shared sign. */
const COUNTRY_EVIDENCE: [sign: string, code: string, pattern: RegExp][] = [
  ['$', 'CAD', /\b[ABCEGHJ-NPR-TVXY]\d[A-Z] \d[A-Z]\d\b|(?i:canadian dollars|dollars canadiens)/],
  ['$', 'AUD', /\bABN\b|\b(?:NSW|VIC|QLD|TAS|ACT) \d{4}\b/],
  ['$', 'MXN', /\bR\.?F\.?C\b|\bM\.N\.|(?i:pesos? mexicanos?)/],
  ['$', 'NZD', /(?i:new zealand)/],
  ['$', 'SGD', /(?i:singapore) \d{6}\b/],
  ['$', 'USD', new RegExp(String.raw`[A-Za-z],? (?:${US_STATES}),?\s+\d{5}(?:-\d{4})?\b|\bFDIC\b`)],
  ['¥', 'JPY', /[ぁ-ヿ]|\bJapan\b/],
];

/** The code that `sign` stands for in `lines`; null if they show no country, or several. */
export function resolveSharedSign(sign: string, lines: readonly Line[]): string | null {
  const codes = COUNTRY_EVIDENCE.filter(
    ([shared, , pattern]) => shared === sign && lines.some(({ text }) => pattern.test(text)),
  );
  return codes.length === 1 ? codes[0][1] : null;
}
