/** Labels separated by commas. The built-in templates have a line for each of English, German, French, Spanish, Italian and Dutch. */
export const splitLabels = (list: string): string[] =>
  list
    .split(/[,\n]\s*/)
    .map((label) => label.trim())
    .filter(Boolean);

/** Each of `starts` followed by each of `ends`. */
export const combineLabels = (starts: string, ends: string): string[] =>
  splitLabels(starts).flatMap((start) => splitLabels(ends).map((end) => `${start} ${end}`));

export const CURRENCY_LABELS = splitLabels(`
  currency, invoice currency, account currency, amounts in, Währung, Rechnungswährung, Kontowährung, Beträge in
  devise, monnaie, moneda, divisa, munteenheid, valuta`);
