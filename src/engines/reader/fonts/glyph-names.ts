import { lazy } from '../lazy.ts';
import { DINGBAT_LIST, GLYPH_LIST, RARE_NAME } from './tables.ts';

/** Names from TeX's fonts that the Adobe list lacks, or gives a private or a look-alike code point. */
const TEX_LIST =
  'Delta=0394/Omega=03A9/mu=03BC/dotlessj=0237/epsilon1=03F5/pi1=03D6/rho1=03F1/lscript=2113/vector=20D7' +
  '/prime=2032/bardbl=2225/angbracketleft=27E8/angbracketright=27E9/floorleft=230A/floorright=230B' +
  '/ceilingleft=2308/ceilingright=2309/lessmuch=226A/greatermuch=226B/similarequal=2243/equivasymptotic=224D' +
  '/precedesequal=2AAF/followsequal=2AB0/follows=227B/owner=220B/triangle=25B3/triangleinv=25BD' +
  '/triangleleft=25C1/triangleright=25B7/negationslash=0338/mapsto=21A6/Rfractur=211C/Ifractur=2111' +
  '/latticetop=22A4/turnstileleft=22A2/turnstileright=22A3/unionmulti=228E/unionsq=2294/intersectionsq=2293' +
  '/subsetsqequal=2291/supersetsqequal=2292/wreathproduct=2240/coproduct=2210/nabla=2207/diamondmath=22C4' +
  '/circleminus=2296/circledivide=2298/circledot=2299/circlecopyrt=25EF/arrownortheast=2197/arrowsoutheast=2198' +
  '/arrownorthwest=2196/arrowsouthwest=2199/arrowbothv=2195/arrowdblbothv=21D5/arrowhookleft=21AA' +
  '/arrowhookright=21A9/arrowlefttophalf=21BC/arrowleftbothalf=21BD/arrowrighttophalf=21C0' +
  '/arrowrightbothalf=21C1/flat=266D/natural=266E/sharp=266F/star=22C6/slurbelow=2323/slurabove=2322' +
  '/contintegral=222E/hat=02C6/vextendsingle=2223/vextenddouble=2225/visiblespace=2423/square=25A1' +
  '/squaresolid=25A0/check=2713/lessorequalslant=2A7D/greaterorequalslant=2A7E/lessorsimilar=2272' +
  '/greaterorsimilar=2273/planckover2pi=210F/planckover2pi1=210F/Germandbls=0053 0053/Ng=014A/ng=014B' +
  '/rangedash=2013/punctdash=2014/hyphenchar=002D/compwordmark=200B/cwm=200B/nonmarkingreturn=0020' +
  '/copyrightsans=00A9/copyrightserif=00A9/registersans=00AE/registerserif=00AE/trademarksans=2122' +
  '/trademarkserif=2122';

/** Linotype's numbered names, as in Mathematical Pi: the first number of each range, and its characters. */
const LINOTYPE_RANGES: readonly (readonly [number, string])[] = [
  [9001, 'ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ'],
  [9251, 'αβγδεζηθικλμνξοπρσςτυφχψω'],
  [11001, '+−×÷=±∓∝∞'],
  [11011, '∼'],
  [11015, '≈'],
  [11021, '<>'],
  [11032, '′″°'],
  [11229, '≃'],
  [11349, '≤≥'],
  [11545, '+−'],
  [17188, '∇'],
  [20648, '∥'],
  [20849, '()[]{}⟨⟩'],
];

/** Endings that name a size or a style of another glyph. */
const VARIANT = /(?:[bB]igg?|text|display|wide(?:r|st)?|small|oldstyle|superior|inferior)$/;
const PRIVATE_USE = /[\ue000-\uf8ff]/;

/** Stands for text that PDFium has the tables to find, and the reader has not. It is no character. */
export const ASK_PDFIUM = '\uffff';

export const isPrivateUse = (text: string): boolean => PRIVATE_USE.test(text);

/** What a glyph name stands for, by the rules of the Adobe Glyph List; empty if it is unknown. */
export function decodeGlyphName(name: string): string {
  if (name.length === 1) return /[a-z]/i.test(name) ? name : '';
  const parts = name.split('.', 1)[0].split('_').map(decodeComponent);
  return parts.includes('') ? '' : parts.join('');
}

export const decodeDingbatName = (name: string): string => dingbatsByName().get(name) ?? '';

function decodeComponent(name: string): string {
  if (/^uni(?:[0-9A-F]{4})+$/i.test(name)) return fromHex(name.slice(3).match(/.{4}/g) ?? []);
  if (/^u(?:10|[0-9A-F])?[0-9A-F]{4}$/.test(name)) return fromHex([name.slice(1)]);
  if (/^H\d{4,5}$/.test(name)) return getListedText(name) || decodeLinotypeNumber(Number(name.slice(1)));
  if (/^(?:[a-z]\d{1,4})?$/i.test(name)) return '';
  const text = getListedText(name);
  if (text !== '' && !isPrivateUse(text)) return text;
  const plain = name.replace(VARIANT, '');
  const base = plain === name ? '' : getListedText(plain);
  return (name.endsWith('small') ? base.toLowerCase() : base) || text || (RARE_NAME.test(name) ? ASK_PDFIUM : '');
}

function decodeLinotypeNumber(number: number): string {
  const range = LINOTYPE_RANGES.findLast(([first]) => first <= number);
  return range?.[1][number - range[0]] ?? '';
}

const getListedText = (name: string): string => textsByName().get(name) ?? '';

const textsByName = lazy(() => parseList(`${GLYPH_LIST}/${TEX_LIST}`));
const dingbatsByName = lazy(() => parseList(DINGBAT_LIST));

/** A later entry replaces an earlier one of the same name. */
function parseList(list: string): Map<string, string> {
  const texts = new Map<string, string>();
  let text = '';
  for (const entry of list.split('/')) {
    const end = entry.indexOf('=');
    text = end < 0 ? String.fromCharCode(text.charCodeAt(0) + 1) : fromHex(entry.slice(end + 1).split(' '));
    texts.set(end < 0 ? entry : entry.slice(0, end), text);
  }
  return texts;
}

const fromHex = (points: string[]): string =>
  points.map((point) => String.fromCodePoint(Number.parseInt(point, 16))).join('');
