import type { Template } from '../../../model/record.ts';
import { CURRENCY_LABELS, combineLabels, splitLabels } from './label-list.ts';

const DOCUMENT = `
  invoice, tax invoice, VAT invoice, sales invoice, credit note, credit memo, debit note, receipt, fee note
  Rechnung, Handelsrechnung, Gutschrift, Rechnungskorrektur, Stornorechnung, Teilrechnung, Abschlagsrechnung, Schlussrechnung, Honorarnote, Quittung
  facture, avoir, note de crédit, note d'honoraires, facture d'acompte, reçu
  factura, factura rectificativa, factura simplificada, recibo, minuta
  fattura, nota di credito, parcella, ricevuta
  factuur, creditnota, creditfactuur, declaratie, nota`;
const NUMBER = 'number, no, nr, n, num, #, id, Nummer, numéro, nro, núm';
const DATE = 'date, dt, Datum, dat';
/** Abbreviations, and the first parts of compounds. */
const DOCUMENT_PREFIX =
  'inv, bill, doc, document, Rechnungs, Rechn, Rg, Re, Beleg, fact, fra, fatt, documento, comp, comprobante';
const TAX =
  'VAT, V.A.T., tax, taxes, sales tax, GST, HST, USt, MwSt, Mehrwertsteuer, Umsatzsteuer, TVA, T.V.A., IVA, I.V.A., BTW, B.T.W.';
const TOTAL = `
  total, amount, total amount, Summe, Betrag, Gesamt, Gesamtbetrag, Gesamtsumme, Rechnungssumme, Rechnungsbetrag
  montant, montant total, importe, importe total, totale, tot, importo, totaal, bedrag, totaalbedrag`;
const SHORT_TAX = 'VAT, tax, taxes, GST, USt, MwSt, BTW';
const EXCLUDING = 'excl, excluding, ex, exkl, exclusief';
const INCLUDING = 'incl, including, inc, inkl, inclusief';
const SUBTOTAL = `
  subtotal, sub total, goods total, total goods, merchandise, Zwischensumme, Warenwert, sous-total, total partiel, subtotale, subtotaal`;
/** No salutation, code or labelled detail. */
const NAME = String.raw`^(?:(?i:name|nom|nombre|razón social|denominazione|ragione sociale|naam) ?: )?(?!(?:Herrn?|Frau|Firma|Nummer|GmbH|GLN.*)$)(?!.*\d{4})([^:]{3,})$`;
/** The date that follows, which has at most five words. */
const DATE_GROUP = String.raw`(\S+(?: \S+){0,4})`;

export const INVOICE: Template = {
  name: 'invoice',
  fields: {
    number: {
      type: 'id',
      required: true,
      labels: [
        ...combineLabels(`${DOCUMENT}, ${DOCUMENT_PREFIX}`, NUMBER),
        ...combineLabels(
          'n, no, nr, num, numéro, n de, no de, numéro de, n de la, numéro de la, n di, numero di',
          'facture, factura, fra, fattura, fatt, documento, doc, avoir, pièce',
        ),
        ...splitLabels(`
          invoice reference, invoice ref, Rechnungsnummer, Rechnungsnr, Belegnummer, Belegnr, Gutschriftsnummer
          référence facture, réf facture, serie y folio, folio
          factuurnummer, factuurnr, documentnummer, documentnr, notanummer, declaratienummer`),
      ],
      fallbacks: [
        { labels: splitLabels(DOCUMENT), position: 'right' },
        // A title of any kind: "Mietrechnung des Vermieters Nr. 7".
        {
          pattern: String.raw`(?i:rechnung|invoice|factur[ae]|fattura|factuur)[^\t\d]{0,50}?(?:N[ro°º]|#)\.? ?:? ?(\S*\d\S*)`,
        },
        { labels: splitLabels(`${NUMBER}, reference, ref, ons kenmerk, ${DOCUMENT}`) },
      ],
    },
    date: {
      type: 'date',
      required: true,
      labels: [
        ...combineLabels(`${DOCUMENT}, ${DOCUMENT_PREFIX}, issue, billing`, DATE),
        ...combineLabels(
          'date, date de, date de la, fecha, fecha de, fecha de la, data, data di, data della, datum',
          'facture, facturation, factura, emisión, expedición, fattura, documento, doc, emissione, factuur',
        ),
        ...splitLabels(`
          date of invoice, date of issue, date issued, issued, issued on, issued at, invoiced on, tax point, tax point date, tax date
          Rechnungsdatum, Belegdatum, Ausstellungsdatum, Gutschriftsdatum, ausgestellt am
          date d'émission, émise le, émis le, établie le, facturé le, facture du
          fecha emisión factura, fecha y hora de emisión, emessa il, factuurdatum, documentdatum, notadatum`),
      ],
      // The dates of the documents that an invoice cites.
      excludedLabels: splitLabels(
        'order, quote, delivery note, Angebot, Auftrag, Bestellung, Lieferschein, devis, commande, BL, pedido, albarán, presupuesto, ordine, DDT, preventivo, offerte',
      ),
      fallbacks: [
        // The title: "Rechnung Nr. 7 vom 5.3.2018".
        {
          pattern: String.raw`(?i:rechnung|gutschrift|invoice|credit ?not[ae]|nota di credito|note de crédit|avoir|factur[ae]|fattura|factuur)[^\t\d]{0,50}\d\S* (?:vom|du|del?|van|of|dated)\b([^\t]*)`,
        },
        { labels: splitLabels('date, dated, date paid, paid on, Datum, vom, du, fecha, data, del, van') },
        // The date line of a letter, or a date under an unknown label.
        {},
      ],
    },
    dueDate: {
      type: 'date',
      labels: splitLabels(`
        due date, date due, payment due, payment due date, due, due by, due on, pay by, payable by, remit until, please pay by, pay before, payable before, on or shortly after, on or before
        Fälligkeit, Fälligkeitsdatum, fällig, fällig am, zahlbar bis, Zahlungsziel, ohne Abzug bis, ohne Abschlag bis, netto bis, Zahlungstermin, Zahlungsfrist, Abbuchung am
        échéance, échéances, date d'échéance, date échéance, date limite de paiement, date limite de règlement, à régler avant le, à régler le, payable avant le, payable le, payable jusqu'au, au plus tard le, à payer avant le, prélevé le, date de prélèvement
        vencimiento, vencimientos, fecha de vencimiento, fecha vencimiento, vence el, vto, fecha límite de pago, fecha de cargo
        scadenza, scadenze, data scadenza, data di scadenza, scadenza rate, entro il
        vervaldatum, vervaldag, te betalen voor, betalen voor, betaal uiterlijk, betaal voor, te voldoen op, uiterste betaaldatum, incassodatum`),
      // A sentence about payment: "Bitte überweisen Sie den Betrag bis zum 5.3.2018".
      fallbacks: [
        {
          pattern: String.raw`(?i:\bpay|settle|remit|zahl|überweis|ausgleich|begleich|règle|régle|paiement|pag[ao]|abon|bonifico|betaa?l|bedrag)[^\t]*? (?:by|before|bis(?: zum| am| spätestens)?|avant le|antes del?|v[oó][oó]r|uiterlijk(?: op)?) ${DATE_GROUP}`,
        },
        { pattern: String.raw`\b[Bb]is (?:zum )?${DATE_GROUP} (?:ohne Abzug|(?:rein )?netto)` },
        { pattern: String.raw`\b(?:am|zum) ${DATE_GROUP} (?:von Ihrem Konto|fällig|abgebucht|eingezogen)` },
      ],
      // The last day of a discount for early payment is not the due date.
      excludedLabels: splitLabels(
        'discount, deduct, Skonto, Skontoabzug, abzüglich, escompte, descuento, sconto, korting, betalingskorting',
      ),
    },
    currency: { type: 'currency', labels: CURRENCY_LABELS, fallbacks: [{}] },
    seller: {
      labels: splitLabels(`
        seller, supplier, vendor, sold by, bill from, issued by, Verkäufer, Rechnungssteller, verkauft von
        vendeur, fournisseur, émetteur, émettrice, vendu par, emisor, nombre emisor, datos del emisor, vendido por, proveedor
        fornitore, cedente, cedente/prestatore, venduto da, leverancier, verkoper`),
      pattern: NAME,
      fallbacks: [{ party: 'sender' }],
    },
    buyer: {
      labels: splitLabels(`
        bill to, billed to, invoice to, invoiced to, sold to, recipient, buyer, customer, client, billing address, invoice address
        Käufer, Käufer/Leistungsempfänger, Rechnungsempfänger, Rechnungsadresse, Rechnungsanschrift, Rechnung an, Kunde
        facturé à, facturer à, adresse de facturation, acheteur, vendu à, adressé à, à l'attention de
        cliente, señores, datos del cliente, nombre receptor, facturar a, dirección de facturación
        destinatario, intestatario, indirizzo di fatturazione, cessionario, cessionario/committente, spett.le, spettabile, klant, factuuradres, factuur aan`),
      pattern: NAME,
      fallbacks: [{ party: 'recipient' }],
    },
    net: {
      type: 'amount',
      pick: 'last',
      additive: true,
      inferable: true,
      labels: [
        ...combineLabels(
          TOTAL,
          'net, netto, neto, HT, H.T., hors taxe, hors taxes, hors TVA, before tax, before VAT, ohne USt, ohne MwSt, sin IVA, sin impuestos, antes de impuestos, imponibile, IVA esclusa',
        ),
        ...combineLabels(`${TOTAL}, subtotal, subtotaal`, EXCLUDING).flatMap((start) => [
          start,
          ...combineLabels(start, SHORT_TAX),
        ]),
        ...combineLabels(`${EXCLUDING}, ohne`, SHORT_TAX),
        ...splitLabels(`
          net, nett, net total, net amount, total net amount, taxable amount, taxable value
          netto, Nettobetrag, Nettosumme, Nettowert, Nettogesamtbetrag, steuerpflichtiger Betrag
          total net HT, net HT, base HT, montant taxable, base imponible, b. imponible, imponibile, nettobedrag, maatstaf, grondslag`),
      ],
      fallbacks: [{ labels: splitLabels(SUBTOTAL) }],
    },
    tax: {
      type: 'amount',
      pick: 'last',
      additive: true,
      labels: [
        ...combineLabels(
          'total, Summe, Gesamt, montant, montant de la, total de, total de la, importe, cuota, cuota de, totale, tot, importo, totaal',
          `${TAX}, impuestos, imposta, imposte`,
        ),
        ...combineLabels(TAX, 'total, amount, Betrag, gesamt, bedrag'),
        ...splitLabels('total tax amount, Steuerbetrag, Umsatzsteuerbetrag'),
      ],
      fallbacks: [
        {
          labels: [
            ...splitLabels(
              `${TAX}, PST, QST, TPS, TVQ, TVH, CGST, SGST, IGST, state tax, Steuer, IGIC, impuestos, cuota, imposta, imposte, omzetbelasting`,
            ),
            ...combineLabels(
              'plus, add, incl, includes, including, zzgl, zuzüglich, inkl, enthaltene, davon, dont, di cui, waarvan',
              TAX,
            ),
          ],
        },
        // A tax that is named after its place: "Wake County (7.2%)".
        { pattern: String.raw`\d ?%\)?:?\t([^\t]+)(?!.)` },
      ],
    },
    total: {
      type: 'amount',
      required: true,
      pick: 'last',
      inferable: true,
      labels: [
        ...combineLabels(TOTAL, 'gross, brutto, TTC, T.T.C., TVAC, con IVA, IVA incluido, IVA inclusa'),
        ...combineLabels(TOTAL, INCLUDING).flatMap((start) => [start, ...combineLabels(start, SHORT_TAX)]),
        ...combineLabels('total, totale, tot, importe total, total importe', 'factura, facture, fattura, documento'),
        ...splitLabels(`
          grand total, invoice total, total amount, invoice amount, gross total, gross amount, total invoice, total current charges
          Bruttosumme, Bruttobetrag, Gesamtbetrag, Rechnungsbetrag, Gesamtsumme, Endbetrag, Endsumme, Rechnungssumme, Rechnungsendbetrag, Gutschriftsbetrag, Gesamtpreis
          montant total, montant de la facture, total général, importe total, importo totale, totaalbedrag, factuurbedrag, factuurtotaal`),
      ],
      fallbacks: [
        {
          labels: splitLabels(`
            total, total due, amount due, total amount due, balance due, total payable, amount payable, amount to pay, gross, due payable, total to pay, pay this amount, please pay
            Summe, Gesamt, brutto, Zahlbetrag, zu zahlen, zu zahlender Betrag, net à payer, total à payer, à payer, solde à payer, montant dû, total dû
            total a pagar, a pagar, líquido a percibir, totale, totale da pagare, netto a pagare, totaal, te betalen, totaal te betalen, te voldoen`),
        },
        { labels: splitLabels('amount paid, total paid, montant payé, total payé, total pagado, totale pagato') },
      ],
    },
    subtotal: {
      type: 'amount',
      hidden: true,
      pick: 'last',
      labels: splitLabels(`
        ${SUBTOTAL}, items total, Positionssumme, Summe Positionen, sous-total HT, total brut, importe bruto, totale merce`),
    },
    adjustment: {
      type: 'amount',
      hidden: true,
      labels: splitLabels(`
        discount, less discount, coupon, shipping, shipping and handling, shipping & handling, freight, carriage, delivery, postage, surcharge, service charge, rounding, tip, gratuity
        Rabatt, abzgl, Nachlass, Gutschein, Versand, Versandkosten, Verpackung, Fracht, Porto, Rundung, Gesamtbetrag der Zuschläge, Gesamtbetrag der Abschläge
        remise, escompte, expédition, port, frais de port, frais de livraison, livraison, éco-participation, arrondi, descuento, gastos de envío, envío, portes
        sconto, spese trasporto, spese di trasporto, spese incasso, spese di spedizione, spedizione, trasporto, korting, verzendkosten, vrachtkosten, afronding`),
    },
    levy: {
      type: 'amount',
      hidden: true,
      labels: splitLabels(`
        withholding, withholding tax, rounding, round off, Rundung, Rundungsdifferenz, arrondi, différence d'arrondi, IRPF, retención, recargo de equivalencia, suplidos
        ritenuta, ritenuta d'acconto, bollo, imposta di bollo, arrotondamento, afronding`),
    },
  },
  columns: {
    description: {
      labels: splitLabels(`
        description, item, items, product, products, service, services, detail, details, particulars, activity, item description, narrative
        Beschreibung, Bezeichnung, Artikel, Leistung, Produkt, Artikelbezeichnung, désignation, libellé, produit, produits, article, prestation
        descripción, concepto, producto, artículo, detalle, descrizione, prodotto, articolo, omschrijving, beschrijving, werkzaamheden`),
    },
    quantity: {
      type: 'number',
      labels: splitLabels(`
        quantity, qty, hours, hrs, units, Menge, Anzahl, Anz, Stunden, Stück, quantité, qté, heures, cantidad, cant, unidades, uds, horas
        quantità, q.tà, qtà, ore, aantal, uren, hoeveelheid`),
    },
    price: {
      type: 'amount',
      labels: splitLabels(`
        unit price, price, rate, unit cost, each, net price, price each, Einzelpreis, E-Preis, Nettopreis, Stückpreis, Preis, Stundensatz
        prix unitaire, prix unitaire HT, prix unit, prix u. HT, PU, P.U., PU HT, P.U. HT, prix, tarif, precio unitario, valor unitario, precio, prezzo unitario, prezzo
        stukprijs, stuksprijs, prijs per stuk, eenheidsprijs, prijs, tarief`),
    },
    amount: {
      type: 'amount',
      key: true,
      labels: splitLabels(`
        net amount, line total, total price, extended price, ext price, total, subtotal, amount, net, cost, charge, charges, fees, value, extension, debit
        Positionsbetrag, Nettobetrag, Nettowert, Gesamtpreis, G-Preis, Gesamtbetrag, Gesamt, Betrag, Summe, Zwischensumme, Wert, Belastung, netto
        total HT, montant HT, prix total, prix HT, montant, HT, precio total, importe, prezzo totale, importo, totale, imponibile
        totaal, totaalprijs, subtotaal, bedrag, nettobedrag, excl. btw, excl. VAT
        gross, brutto, TTC, incl. btw, incl. VAT`),
    },
  },
  checks: [
    { sum: ['net', 'tax'], equals: ['total'], adjustments: ['levy'] },
    { sum: ['subtotal', 'tax'], equals: ['total'], adjustments: ['tax', 'adjustment', 'levy'], unless: ['net'] },
    {
      sum: ['rows.amount', 'tax'],
      equals: ['total'],
      adjustments: ['tax', 'adjustment', 'levy'],
      unless: ['net', 'subtotal'],
    },
    { sum: ['rows.amount'], equals: ['subtotal', 'net', 'total'], adjustments: ['adjustment'] },
    { product: ['quantity', 'price'], advisory: true },
  ],
  ignore: [
    ...combineLabels(
      `order, purchase order, PO, P.O., customer, client, account, phone, tel, fax, item, article, part, product, delivery, delivery note, contract, company, registration, reg, page, project, tracking, your
      VAT, tax, GST, VAT reg, VAT registration, Kunden, Bestell, Auftrags, Lieferschein, Artikel, Art, Steuer, USt, USt-Id, BTW, KvK`,
      NUMBER,
    ),
    ...combineLabels(
      'n, no, numéro, n de, numéro de, code, codice, código',
      'client, commande, TVA, cliente, pedido, ordine',
    ),
    ...combineLabels(
      'order, delivery, ship, shipping, service, payment, start, end, Bestell, Liefer, Lieferschein',
      'date, Datum',
    ),
    ...splitLabels(`
      Bestelldatum, Lieferdatum, Leistungsdatum, Auftragsdatum, besteldatum, orderdatum, leverdatum`),
    // A credit note cites the invoice that it corrects.
    ...splitLabels(`
      original invoice date, date of original invoice, facture d'origine, date de la facture d'origine, date facture d'origine
      fecha de la factura original, fecha factura original, data fattura originale, oorspronkelijke factuurdatum, ursprüngliches Rechnungsdatum`),
    ...splitLabels(`
      ship to, deliver to, delivery address, shipping address, Lieferadresse, Lieferanschrift, adresse de livraison
      dirección de entrega, dirección de envío, indirizzo di spedizione, destinazione, afleveradres`),
    ...splitLabels(`
      date of delivery, date of supply, date de livraison, date de commande, fecha de entrega, fecha de pedido, data consegna, data ordine
      tax rate, VAT rate, VAT %, USt. %, MwSt. %, MwSt.-Satz, IVA %, BTW %, item code, product code, original invoice, facture liée, your reference
      USt-IdNr, partita IVA, P.IVA, TVA intracommunautaire, TVA client, taux TVA, total quantity, total weight`),
  ],
  summaryLabels: splitLabels(`
    carried forward, brought forward, paid, payment received, balance, offener Saldo, Übertrag, Anzahlung, Erhaltene Anzahlungen
    report, à reporter, acompte, suma y sigue, suma anterior, riporto, a riportare, transport`),
  splitOn: ['number'],
  embeddedInvoice: true,
};
