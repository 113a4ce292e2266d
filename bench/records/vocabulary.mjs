// What documents print in each language. A layout picks one of the alternatives that `|` separates.
// biome-ignore format: a table
export const LOCALES = {
  us: { locale: 'en-US', words: 'en', currency: 'USD', symbol: '$', group: [','], mark: '.', dates: ['M/D/Y', 'M/D/y', 'Month D, Y', 'Mon D, Y'], shortDates: ['M/D', 'Mon D'], town: 'Dayton, OH 45402', form: 'Inc.' },
  uk: { locale: 'en-GB', words: 'en', currency: 'GBP', symbol: '£', group: [','], mark: '.', dates: ['D/M/Y', 'D Mon Y', 'D Mon y', 'D-Mon-y', 'Y-M-D'], shortDates: ['D Mon'], town: 'Leeds LS1 4AP', form: 'Ltd' },
  de: { locale: 'de', words: 'de', currency: 'EUR', symbol: '€', group: ['.'], mark: ',', dates: ['D.M.Y', 'D.M.y', 'D. Month Y'], shortDates: ['D.M.'], town: '34117 Kassel', form: 'GmbH' },
  ch: { locale: 'de', words: 'de', currency: 'CHF', symbol: 'CHF', group: ["'"], mark: '.', dates: ['D.M.Y', 'D.M.y'], shortDates: ['D.M.'], town: '8400 Winterthur', form: 'AG' },
  fr: { locale: 'fr', words: 'fr', currency: 'EUR', symbol: '€', group: [' ', '.'], mark: ',', dates: ['D/M/Y', 'D Month Y', 'D.M.Y'], shortDates: ['D/M', 'D.M'], town: '44000 Nantes', form: 'SARL' },
  es: { locale: 'es', words: 'es', currency: 'EUR', symbol: '€', group: ['.'], mark: ',', dates: ['D/M/Y', 'D-M-Y', 'D de Month de Y'], shortDates: ['D/M', 'D Mon'], town: '50001 Zaragoza', form: 'S.L.' },
  it: { locale: 'it', words: 'it', currency: 'EUR', symbol: '€', group: ['.'], mark: ',', dates: ['D/M/Y', 'D Month Y', 'D.M.y'], shortDates: ['D/M'], town: '35121 Padova', form: 'S.r.l.' },
  nl: { locale: 'nl', words: 'nl', currency: 'EUR', symbol: '€', group: ['.'], mark: ',', dates: ['D-M-Y', 'D Month Y', 'D Mon Y'], shortDates: ['D-M', 'D Mon'], town: '3511 AB Utrecht', form: 'B.V.' },
};

const LANGUAGES = ['en', 'de', 'fr', 'es', 'it', 'nl'];

// biome-ignore format: a table
const WORDS = {
  invoice: ['INVOICE|Tax Invoice', 'Rechnung|RECHNUNG', 'Facture|FACTURE', 'Factura|FACTURA', 'Fattura|FATTURA', 'Factuur|FACTUUR'],
  number: ['Invoice No.|Invoice #|Invoice number|Number', 'Rechnungsnummer|Rechnungs-Nr.|Rechnung Nr.|Beleg-Nr.', 'N° de facture|Facture n°|Numéro', 'Nº factura|Número de factura|Factura nº', 'Fattura n.|Numero fattura|Numero', 'Factuurnummer|Factuurnr.|Nummer'],
  issued: ['Invoice date|Date|Date of issue', 'Rechnungsdatum|Datum', "Date|Date de facturation|Date d'émission", 'Fecha|Fecha de emisión', 'Data|Data fattura', 'Factuurdatum|Datum'],
  due: ['Due date|Payment due', 'Fällig am|Zahlbar bis', "Échéance|Date d'échéance", 'Vencimiento|Fecha de vencimiento', 'Scadenza|Data scadenza', 'Vervaldatum'],
  delivered: ['Delivery date|Order date|Despatch date', 'Lieferdatum|Leistungsdatum', 'Date de livraison|Date de prestation', 'Fecha de entrega|Fecha de operación', 'Data consegna|Data DDT', 'Leverdatum|Besteldatum'],
  customer: ['Customer no.|PO number|Account number', 'Kundennummer|Kunden-Nr.', 'N° client|Code client', 'Nº cliente|Código cliente', 'Codice cliente', 'Klantnummer|Debiteurnummer'],
  buyer: ['Bill to|Invoice to|Sold to', 'Rechnungsempfänger|Kunde', 'Facturé à|Client', 'Cliente|Facturar a', 'Cliente|Destinatario', 'Factuuradres|Klant'],
  description: ['Description|Item|Details|Work done', 'Bezeichnung|Beschreibung|Leistung', 'Désignation|Description', 'Concepto|Descripción', 'Descrizione', 'Omschrijving|Artikel'],
  quantity: ['Qty|Quantity|Hours|Shipped', 'Menge|Anzahl', 'Qté|Quantité', 'Cantidad|Uds.', 'Q.tà|Quantità', 'Aantal'],
  price: ['Unit price|Rate|Price', 'Einzelpreis|Preis', 'Prix unitaire|P.U. HT', 'Precio|Precio unitario', 'Prezzo|Prezzo unitario', 'Prijs|Stukprijs'],
  lineTotal: ['Amount|Total|Line total|Extension', 'Gesamt|Betrag|Gesamtpreis', 'Total HT|Montant HT|Montant', 'Importe|Total', 'Importo|Totale', 'Bedrag|Totaal'],
  subtotal: ['Subtotal|Sub-total', 'Zwischensumme', 'Sous-total', 'Subtotal', 'Subtotale', 'Subtotaal'],
  discount: ['Discount', 'Rabatt', 'Remise', 'Descuento', 'Sconto', 'Korting'],
  net: ['Net total|Total excl. VAT|Subtotal|Total before tax', 'Nettobetrag|Summe netto|Zwischensumme', 'Total HT|Montant HT', 'Base imponible|Subtotal', 'Imponibile|Totale imponibile', 'Totaal excl. btw|Subtotaal'],
  tax: ['VAT @|Sales tax (@)|Tax @', 'zzgl. @ MwSt.|USt. @|@ Mehrwertsteuer', 'TVA @|TVA (@)', 'IVA @|@ IVA', 'IVA @|Imposta @', 'BTW @|@ btw'],
  total: ['Total|Total due|Amount due|Grand total|TOTAL', 'Gesamtbetrag|Rechnungsbetrag|Summe brutto|Zu zahlen', 'Total TTC|Net à payer', 'Total|Total factura', 'Totale|Totale documento', 'Totaal|Totaal incl. btw|Te betalen'],
  items: ['Consulting|Tax advice|Copy paper A4 80g|Total care plan|Cable 2.5 m|Delivery van hire|Support, 12 months', 'Beratung|Kopierpapier A4|Wartung der Anlage|Kabel 2,5 m|Schulung vor Ort', 'Conseil|Papier A4 80g|Maintenance du site|Câble 2,5 m|Formation', 'Consultoría|Papel A4|Mantenimiento web|Cable 2,5 m|Formación', 'Consulenza|Carta A4|Manutenzione impianto|Cavo 2,5 m|Formazione', 'Advies|Papier A4|Onderhoud website|Kabel 2,5 m|Training op locatie'],
  statement: ['Account statement', 'Kontoauszug', 'Relevé de compte', 'Extracto de cuenta', 'Estratto conto', 'Rekeningafschrift'],
  account: ['Account number|Account No.', 'Kontonummer|Konto-Nr.', 'N° de compte|Compte n°', 'Número de cuenta|Cuenta', 'Numero conto|Conto n.', 'Rekeningnummer'],
  period: ['Statement period: < to >|< - >|For < through >', 'Zeitraum: < bis >|vom < bis >', 'Période du < au >|du < au >', 'Periodo: < al >|Del < al >', 'Periodo dal < al >|dal < al >', 'Periode: < t/m >|< tot en met >'],
  opening: ['Opening balance|Beginning balance|Previous balance|Balance brought forward|Balance on @', 'Alter Kontostand|Anfangssaldo|Kontostand am @', 'Ancien solde|Solde précédent|Solde au @', 'Saldo anterior|Saldo inicial', 'Saldo iniziale|Saldo al @', 'Beginsaldo|Vorig saldo'],
  closing: ['Closing balance|Ending balance|New balance|Balance carried forward|Balance on @', 'Neuer Kontostand|Endsaldo|Kontostand am @', 'Nouveau solde|Solde final|Solde au @', 'Saldo final|Saldo actual', 'Saldo finale|Saldo al @', 'Eindsaldo|Nieuw saldo'],
  carried: ['Carried forward|Balance c/f', 'Übertrag', 'Report', 'Suma y sigue', 'Riporto', 'Transport'],
  sum: ['Total|Totals', 'Summe', 'Total des opérations', 'Total', 'Totale', 'Totaal'],
  date: ['Date|Posting date|Trans date', 'Datum|Buchungstag', 'Date', 'Fecha', 'Data|Data contabile', 'Datum|Boekdatum'],
  valueDate: ['Value date', 'Wert|Valuta', 'Valeur', 'Fecha valor', 'Valuta', 'Rentedatum'],
  details: ['Description|Details|Particulars', 'Verwendungszweck|Vorgang', 'Libellé|Opération', 'Concepto', 'Descrizione|Causale', 'Omschrijving'],
  amount: ['Amount', 'Betrag|Umsatz', 'Montant', 'Importe', 'Importo', 'Bedrag'],
  debit: ['Debit|Withdrawals|Paid out|Money out|Spent', 'Soll|Belastung', 'Débit', 'Cargos|Debe', 'Dare|Uscite', 'Af|Debet'],
  credit: ['Credit|Deposits|Paid in|Money in|Received', 'Haben|Gutschrift', 'Crédit', 'Abonos|Haber', 'Avere|Entrate', 'Bij|Credit'],
  balance: ['Balance', 'Saldo|Kontostand', 'Solde', 'Saldo', 'Saldo', 'Saldo'],
  marks: ['DR CR', 'S H', 'D C', 'D H', 'D C', 'Af Bij'],
};

/** The words of `language`. Related keys, such as `opening` and `closing`, get the same alternative. */
export function pickWords(language, random) {
  const column = LANGUAGES.indexOf(language);
  const words = {};
  let position = 0;
  for (const [key, row] of Object.entries(WORDS)) {
    const alternatives = row[column].split('|');
    if (key !== 'closing' && key !== 'credit') position = random.integer(0, alternatives.length - 1);
    words[key] = key === 'items' ? alternatives : alternatives[position];
  }
  return words;
}

export const PAYEES = [
  'TOTAL ENERGIES 4471',
  'Corner Bakery',
  'Transfer 20931 rent',
  'CARD 4412 Metro',
  'Salary',
  'Insurance policy 88-1200',
  'New Balance store',
  'Water and power',
];
export const DETAILS = [
  'Ref 77120934',
  'USD 25.00 at 1.0840',
  'IBAN DE02 1203 0000 0000 2020 51',
  'Mandate M-4410',
  'Order of 3 items',
];
