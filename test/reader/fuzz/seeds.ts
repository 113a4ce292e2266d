// Small documents that between them reach every parser of the reader, and the main stages of analysis.
import { deflateSync } from 'node:zlib';
import { TestPdf, textString } from '../../support/pdf.ts';
import { cffProgram, cmap, trueTypeProgram, type0Font, type1Program } from '../../support/pdf-fonts.ts';
import { getBodies } from '../../support/pdf-variants.ts';

function fonts(pdf: TestPdf): void {
  const simple = (entries) =>
    `<< /Type /Font /Subtype /Type1 /BaseFont /Test /FirstChar 1 /Widths [500 600 700] ${entries} >>`;
  const program = (data) =>
    `/FontDescriptor << /Flags 4 /Ascent 700 /StemV 80 /FontBBox [0 0 9 9] /FontFile ${pdf.stream(data)} >>`;
  const toUnicode = `/ToUnicode ${pdf.stream(cmap('1 beginbfchar <01> <00660069> endbfchar 2 beginbfrange <02> <03> <0041> <0102> <0103> [<05d0> <d83dde00>] endbfrange'))}`;
  const encoding = pdf.stream(
    cmap(
      '/WMode 0 def 2 begincodespacerange <00> <01> <0200> <ffff> endcodespacerange 1 begincidrange <00> <ffff> 1 endcidrange',
    ),
  );
  const dicts = [
    simple(program(type1Program({ 1: 'alpha', 2: 'uni0416' }))),
    simple(
      program(
        cffProgram([
          [1, 34],
          [2, 'beta'],
        ]),
      ),
    ),
    simple(`/Subtype /TrueType /FirstChar 98 ${program(trueTypeProgram('ab')).replace('File', 'File2')}`),
    simple('/Subtype /Type3 /FontMatrix [0.01 0 0 0.01 0 0] /Encoding << /Differences [1 /g3 /a2 /f_i] >>'),
    simple(`/Encoding /MacRomanEncoding ${toUnicode}`),
    type0Font(`/Encoding ${encoding} ${toUnicode}`, '/W [1 [500 600] 3 900 250]'),
    type0Font(`/Encoding /Identity-V ${toUnicode}`, '/W2 [258 [-500 500 880]] /DW2 [880 -1000]'),
    type0Font('', `/CIDToGIDMap ${pdf.stream('\0\0\0\x01\0\x02')} ${program(trueTypeProgram('ab'))}`),
  ];
  const page = pdf.page();
  for (const [i, dict] of dicts.entries())
    page
      .resource('Font', `F${i}`, pdf.add(dict))
      .raw(`BT /F${i} 9 Tf 50 ${700 - 40 * i} Td [<01020361> -250 (\\000\\002)] TJ ET`);
}

function graphics(pdf: TestPdf): void {
  const layer = pdf.add('<< /Type /OCG /Name (Notes) >>');
  const samples = pdf.stream('\0\0\0\xff\x80\0', '/FunctionType 0 /BitsPerSample 8 /Size [2] /Range [0 1 0 1 0 1]');
  const form = pdf.stream(
    '0 0 9 9 re B /Span <</ActualText (so)>> BDC BT (in) Tj ET EMC',
    `/Subtype /Form /BBox [0 0 99 99] /Matrix [1 0 0 1 9 9] /Group <<>> /OC ${layer}`,
  );
  pdf.catalog = `/OCProperties << /OCGs [${layer}] /D << /ON [${layer}] >> >>`;
  pdf
    .page({ entries: '/Rotate 90 /CropBox [9 9 600 700] /UserUnit 1' })
    .resource('XObject', 'X', form)
    .resource('Properties', 'L', `<< /Type /OCMD /VE [/Not ${layer}] >>`)
    .resource('ExtGState', 'G', `<< /ca 0.5 /LW 2 /D [[1 2] 0] /BM /Multiply /Font [${pdf.font('Courier')} 9] >>`)
    .resource('ColorSpace', 'I', `[/Indexed [/ICCBased ${pdf.stream('', '/N 3')}] 1 <000000ffffff>]`)
    .resource('ColorSpace', 'S', `[/Separation /Spot /DeviceRGB ${samples}]`)
    .lines(['Name Total', 'Ada 12'], 72, 100)
    .rect(70, 85, 200, 120)
    .image(300, 300, 400, 400)
    .raw('q /G gs /I cs 1 sc /S CS 0.5 SCN [3] 0 d 9 9 m 99 9 l 1 2 3 4 5 6 c 1 2 3 4 v h W* S /X Do /S0 sh Q')
    .raw(
      "/OC /L BDC /P <</MCID 0>> BDC BT /Times-Bold 9 Tf 1 Tc 2 Tw 90 Tz 9 TL 1 Ts 2 Tr 1 0 0 1 99 99 Tm (a b) ' ET EMC EMC",
    )
    .raw('BI /W 2 /H 1 /BPC 8 /CS /G ID ab EI BI /W 1 /H 1 /F /AHx ID 00> EI');
}

function filters(pdf: TestPdf): void {
  const streams = [
    pdf.stream(deflateSync('\x01BT\0 (a) Tj'), '/Filter /FlateDecode /DecodeParms << /Predictor 12 /Columns 2 >>'),
    pdf.stream(
      deflateSync('abcd'),
      '/Filter /FlateDecode /DecodeParms << /Predictor 2 /Columns 2 /BitsPerComponent 4 >>',
    ),
    pdf.stream('800b6050220c0c8501>', '/Filter [/ASCIIHexDecode /LZWDecode]'),
    pdf.stream('z87cURDZ~>', '/Filter /ASCII85Decode'),
    pdf.stream('\x05(b) Tj\xfe \x80', '/Filter /RunLengthDecode'),
  ];
  pdf.page({ entries: `/Contents [${streams.join(' ')}]` });
  for (let i = 0; i < 9; i++) pdf.page().raw('0 0 1 1 re f');
}

function catalog(pdf: TestPdf): void {
  const page = pdf.page().raw('/P <</MCID 0>> BDC').text('Name:', 72, 100).raw('EMC');
  const appearance = pdf.stream('/Tx BMC BT /Helv 9 Tf (Ada) Tj ET EMC', '/Subtype /Form /BBox [0 0 90 16]');
  const field = page.annotation(
    `/Subtype /Widget /FT /Tx /T (name) /V ${textString('Ada')} /Rect [110 688 200 704] /AP << /N ${appearance} >>`,
  );
  page.annotation(`/Subtype /Link /Rect [0 0 9 9] /Dest [${page.ref} /Fit]`);
  const item = pdf.add(`<< /Title (One) /Dest [${page.ref} /XYZ 0 700 0] >>`);
  const element = pdf.add(`<< /S /P /Pg ${page.ref} /K [0] >>`);
  pdf.catalog = `/AcroForm << /Fields [${field}] >> /Outlines << /First ${item} >> /StructTreeRoot << /K ${element} >>
/PageLabels << /Nums [0 << /S /r /St 2 >>] >>`;
}

function visibility(pdf: TestPdf): void {
  const grey = '/Subtype /Image /Width 40 /Height 20 /ColorSpace /DeviceGray /BitsPerComponent 8';
  const samples = '\xff\xff\0\0'.repeat(200);
  const group = pdf.stream('1 g BT 99 500 Td /F 9 Tf (mask) Tj ET', '/Subtype /Form /BBox [0 0 612 792] /Group <<>>');
  pdf
    .page()
    .resource('ExtGState', 'G', `<< /SMask << /S /Luminosity /G ${group} >> /BM /Color >>`)
    .resource('ColorSpace', 'L', '[/Separation /Red [/Lab <<>>] << /FunctionType 2 /C0 [100 0 0] /C1 [44 66 37] >>]')
    .lines(['under a curve', 'under a line', 'pictured', 'under a mask'], 72, 100, { leading: 30 })
    .raw(
      '/L cs 1 scn 60 695 m 60 720 170 720 170 695 c 170 670 60 670 60 695 c f 1 J 14 w 70 665 m 99 666 l 150 665 l S',
    )
    .image(70, 148, 110, 164, pdf.stream(samples, grey))
    .image(70, 178, 150, 194, pdf.stream(samples, `${grey} /SMask ${pdf.stream(samples, grey)}`))
    .text('white', 72, 130, { color: [1, 1, 1] })
    .raw(`q /G gs 90 490 60 30 re f Q /Span << /ActualText ${textString('שנת 2024')} >> BDC BT 9 9 Td (x) Tj ET EMC`);
}

function report(pdf: TestPdf): void {
  const rows = [
    ['Item', 'Units', 'Price'],
    ['Laptop', '12', '3.50'],
    ['Phone', '7', '(11.25)'],
    ['Router', '9', '=1|2'],
  ];
  for (const isRuled of [true, false]) {
    const page = pdf
      .page()
      .text(`Annual report ${pdf.pages.length}`, 72, 30, { size: 8 })
      .text('1. Results', 72, 80, { font: 'Helvetica-Bold', size: 16 })
      .lines(['The committee met twice and com-', 'pared the <figures> of *each* region.'], 72, 105)
      .lines(['• first point', '• second point'], 80, 145)
      .text('Table 1: Sales', 72, 190);
    for (const [row, cells] of rows.entries()) {
      for (const [column, cell] of cells.entries()) {
        const [x, y] = [72 + 110 * column, 200 + 20 * row];
        page.text(cell, x + 4, y + 14);
        if (isRuled) page.rect(x, y, x + 110, y + 20);
      }
    }
    page.annotation(
      `/Subtype /Link /Rect ${page.rectangle(72, 95, 170, 108)} /A << /S /URI /URI (https://example.org/) >>`,
    );
  }
}

/** Each is the bodies of a document's objects. */
export const SEEDS: string[][] = [fonts, graphics, filters, catalog, visibility, report].map((build) => {
  const pdf = new TestPdf();
  build(pdf);
  return getBodies(pdf.bytes());
});
