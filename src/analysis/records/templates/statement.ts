import type { Template } from '../../../model/record.ts';
import { CURRENCY_LABELS, combineLabels, splitLabels } from './label-list.ts';

const PERIOD = splitLabels(`
  period, statement period, billing period, billing cycle, statement from, for the period, opening/closing date
  Zeitraum, Abrechnungszeitraum, Auszugszeitraum, période, relevé du, período, periode`);
/** A balance that only its position or its date shows to be the first or the last. */
const BALANCE = splitLabels(
  'balance, account balance, Kontostand, Saldo, solde, solde créditeur, solde débiteur, saldo contabile, debito residuo',
);

export const STATEMENT: Template = {
  name: 'statement',
  fields: {
    account: {
      type: 'id',
      labels: [
        ...combineLabels(
          'account, acct, a/c, card, member, membership, Konto, Karten, compte, carte, cuenta, conto, conto corrente, c/c, carta, rekening',
          'number, no, nr, #, n, numero, Nummer, ending, ending in',
        ),
        ...combineLabels(
          'n, no, n de, no de, numéro, numéro de, numero di',
          'compte, carte, cuenta, tarjeta, conto, carta',
        ),
        ...splitLabels('ending in, IBAN, Kontonummer, Kartennummer, rekeningnummer, kaartnummer'),
      ],
      fallbacks: [
        { labels: splitLabels('account, Konto, Girokonto, compte, cuenta, tarjeta, conto, rekening') },
        // An IBAN, or a card number with masked digits.
        { pattern: String.raw`\b[A-Z]{2}\d\d(?: ?[A-Z\d]{4}){3,7}(?: ?[A-Z]?\d[A-Z\d]{0,2})?\b` },
        { pattern: String.raw`(?<!\S)(?:\d{4,6}[ -]?)?[xX*•]{2}[xX*• -]{3,14}\d{4,5}\b` },
      ],
    },
    from: {
      type: 'date',
      range: 'start',
      inherited: true,
      labels: PERIOD,
      fallbacks: [
        { range: 'start' },
        {
          labels: splitLabels(
            'start date, from date, period start, opening date, date de début, fecha inicial, fecha inicio, desde, data inizio, begindatum, datum vanaf',
          ),
        },
      ],
    },
    to: {
      type: 'date',
      range: 'end',
      inherited: true,
      labels: PERIOD,
      fallbacks: [
        { range: 'end' },
        {
          labels: splitLabels(
            'end date, to date, period end, period ending, closing date, statement date, date of statement, as at, date de fin, arrêté au, fecha final, data fine, hasta, fecha de corte, data estratto conto, einddatum, datum afschrift, datum tot en met',
          ),
        },
      ],
    },
    currency: { type: 'currency', inherited: true, labels: CURRENCY_LABELS, fallbacks: [{}] },
    opening: {
      type: 'amount',
      required: true,
      inferable: true,
      labels: [
        ...combineLabels(
          'opening, beginning, starting, start, previous, prior, last, old, previous statement, last statement, previous account, previous closing',
          'balance, bal',
        ),
        ...splitLabels(`
          balance from previous statement, balance from last statement
          Anfangssaldo, Anfangsbestand, alter Kontostand, alter Saldo, Saldo alt, Kontostand alt, Eröffnungssaldo, Vorsaldo, Saldovortrag, Saldo letzte Abrechnung, Saldo Vormonat
          ancien solde, solde précédent, solde initial, solde d'ouverture, solde de départ, saldo anterior, saldo inicial, deuda anterior
          saldo iniziale, saldo di apertura, saldo precedente, beginsaldo, vorig saldo, oud saldo, openingssaldo`),
      ],
      fallbacks: [
        {
          labels: splitLabels(
            'balance brought forward, brought forward, balance forward, balance b/f, b/f balance, b/f, solde reporté',
          ),
        },
        { labels: BALANCE },
      ],
    },
    closing: {
      type: 'amount',
      required: true,
      pick: 'last',
      inferable: true,
      labels: [
        ...combineLabels(
          'closing, ending, end, new, final, statement, new account, current, outstanding, total outstanding',
          'balance, bal',
        ),
        ...splitLabels(`
          Endsaldo, Endbestand, neuer Kontostand, neuer Saldo, Saldo neu, Kontostand neu, Schlusssaldo
          nouveau solde, solde final, solde de clôture, solde de fermeture, solde de fin, saldo final, saldo actual, nuevo saldo, deuda actual
          saldo finale, saldo di chiusura, nuovo saldo, eindsaldo, nieuw saldo, slotsaldo`),
      ],
      fallbacks: [
        {
          labels: splitLabels(
            'balance carried forward, carried forward, balance c/f, c/f balance, c/f, total amount due, total due, total balance',
          ),
        },
        { labels: BALANCE },
      ],
    },
  },
  columns: {
    date: {
      type: 'date',
      inherited: true,
      labels: splitLabels(`
        transaction date, trans date, tran date, txn date, date of transaction, booking date, Belegdatum, Umsatzdatum, Buchungstag, Buchungsdatum
        date opération, date d'opération, fecha operación, f. operación, f. oper, fecha oper, Bu-Tag, geboekt op, data operazione, data contabile, transactiedatum, boekdatum
        date, Datum, fecha, data, posting date, post date, posted, process date, Buchung, Verbuchungsdatum, Tag
        value date, value dt, effective date, eff date, interest date, Wertstellung, Valuta, Wert, date de valeur, date valeur, valeur, fecha valor, f. valor, data valuta, rentedatum, valutadatum`),
    },
    description: {
      labels: splitLabels(`
        description, details, transaction, transactions, transaction details, transaction description, particulars, narrative, narration, payee, merchant, counterparty, activity, memo, payment type and details
        Verwendungszweck, Buchungstext, Vorgang, Beschreibung, Erläuterung, Text, Empfänger, libellé, opération, opérations, nature, détail
        concepto, descripción, detalle, movimiento, descrizione, causale, operazione, omschrijving, naam, tegenpartij, mededelingen`),
    },
    amount: {
      type: 'amount',
      key: true,
      labels: splitLabels('amount, transaction amount, Betrag, Umsatz, montant, importe, monto, importo, bedrag'),
      debitLabels: splitLabels(`
        debit, debits, withdrawal, withdrawals, paid out, money out, out, outgoing, payments out, charges, purchases, fees, checks paid, subtractions, DR
        Soll, Belastung, Belastungen, Lastschrift, Ausgang, Ausgänge, retrait, retraits, débiteur, deudor, overdrawn, cargo, cargos, debe, débito, retiros, dare, addebiti, uscite, af, debet, afschrijvingen`),
      creditLabels: splitLabels(`
        credit, credits, deposit, deposits, paid in, money in, incoming, payments in, receipts, additions, CR
        Haben, Gutschrift, Gutschriften, Eingang, Eingänge, dépôt, dépôts, abono, abonos, haber, crédito, ingresos, depósitos, avere, accrediti, entrate, bij, bijschrijvingen`),
    },
    balance: { type: 'amount', labels: splitLabels('balance, running balance, Saldo, Kontostand, solde') },
  },
  checks: [
    { sum: ['opening', 'rows.amount'], equals: ['closing'] },
    { balance: 'balance', start: 'opening', end: 'closing' },
  ],
  ignore: splitLabels(
    'estratto conto n, available balance, average balance, minimum balance, balance transfer, foreign amount, original amount, importo in valuta, importo in altre valute, importe en divisa, montant en devise, saldo disponible, saldo disponibile',
  ),
  summaryLabels: [
    ...splitLabels(`
      total, totals, subtotal, sub total, daily balance, Übertrag, Summe, Zwischensumme, Zwischensaldo, Gesamtumsatz
      totaux, total des opérations, report, à reporter, suma y sigue, totales, totale, totali, riporto, a riportare, totaal, transport`),
    ...combineLabels(
      'total',
      'debits, credits, deposits, withdrawals, payments, purchases, fees, interest, incoming, outgoing',
    ),
  ],
  liabilityLabels: splitLabels(`
    minimum payment, minimum payment due, minimum repayment, minimum amount due, minimum due, credit limit, credit card statement
    Kreditkartenabrechnung, Mindestbetrag, paiement minimum, pago mínimo, límite de crédito, tarjeta de crédito, pagamento minimo, carta di credito, bestedingslimiet`),
  splitOn: ['account', 'from', 'opening'],
};
