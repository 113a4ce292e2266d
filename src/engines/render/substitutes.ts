// Finds stand-ins for the fonts that a page uses and the file does not embed.
import { listFontFiles, listSystemFontFiles, readFontFile } from '#platform/fonts';
import type { Warning } from '../../model/errors.ts';
import type { FontRequest, Substitute } from '../pdfium/substitution.ts';
import { withoutSubsetPrefix } from '../reader/fonts/describe.ts';
import { findStandardFont } from '../reader/fonts/standard.ts';
import { type Face, readFaces } from './faces.ts';
import { type FontNeed, needsOwnFont } from './font-needs.ts';

/** A directory of fonts, a font file, or a font's bytes. */
export type FontSource = string | Uint8Array;

/** Free fonts with the same widths as the standard ones. */
const CLONES = new Map([
  ['Liberation Sans', 'Helvetica'],
  ['Liberation Serif', 'Times'],
  ['Liberation Mono', 'Courier'],
]);
/** Han characters differ by region. Each pattern fits both PDF font names and the families of installed fonts. */
const REGIONS = [
  / JP$|mincho|gothic|heisei|kozmin|kozgo/i,
  / SC$|song|simsun|simhei|yahei/i,
  / TC$|ming|sung|mhei/i,
  / KR$|myeong|batang|dotum|gulim|hygo/i,
];
const SERIF = /serif|times|min(?:cho|g|-)|song|sung|simsun|myeong|batang|naskh/i;

/** PDFium asks for Arial as Helvetica, and for most fonts without their style. */
function toFamilyKey(name: string): string {
  const plain = withoutSubsetPrefix(CLONES.get(name) ?? name);
  return (findStandardFont(plain) ?? plain).replace(/[,-].*|\s/g, '').toLowerCase();
}

let systemFaces: Promise<Face[]> | undefined;
const facesOfBytes = new WeakMap<Uint8Array, Face[]>();
let fontsInMemory = 0;

const readFileFaces = (paths: string[]): Face[] =>
  paths.flatMap((path) => readFaces(path, (...range) => readFontFile(path, ...range)));

async function readSourceFaces(source: FontSource): Promise<Face[]> {
  if (typeof source === 'string') return readFileFaces(await listFontFiles(source));
  const read = (offset = 0, length = source.length) => source.subarray(offset, offset + length);
  return facesOfBytes.getOrInsertComputed(source, () => readFaces(`memory ${fontsInMemory++}`, read));
}

/** Given fonts win ties with the system's. */
export async function chooseSubstitutes(
  page: number,
  needs: FontNeed[],
  fonts: readonly FontSource[],
  useSystemFonts: boolean,
): Promise<{ substitute: Substitute; warnings: Warning[] }> {
  if (useSystemFonts) systemFaces ??= listSystemFontFiles().then(readFileFaces);
  const given = (await Promise.all(fonts.map(readSourceFaces))).flat();
  const faces = [...given, ...((useSystemFonts && (await systemFaces)) || [])];
  const candidates = new Map<string, Face[]>();
  const warnings: Warning[] = [];
  for (const [family, { name, codes, certain }] of groupByFamily(needs)) {
    const letters = codes.filter(needsOwnFont);
    if (letters.length === 0) continue;
    const fullest = findBestFace(
      findBestFace(faces, (face) => face.covers(letters)),
      (face) => face.covers(codes),
    );
    const found = fullest[0]?.covers(letters) ?? 0;
    if (found > 0)
      candidates.set(
        family,
        findBestFace(fullest, (face) => Number(given.includes(face))),
      );
    if (found === letters.length || !certain) continue;
    const message = `font ${name} is not embedded, and no font was found for ${letters.length - found} of its characters`;
    warnings.push({ code: 'FONT_MISSING', page, message });
  }
  const substitute: Substitute = (request) => {
    const requested = toFamilyKey(request.family);
    const fitting = candidates.get(requested) ?? [...candidates].find(([family]) => family.startsWith(requested))?.[1];
    return findBestFace(fitting ?? [], (face) => scoreSimilarity(face, request))[0] ?? null;
  };
  return { substitute, warnings };
}

function groupByFamily(needs: FontNeed[]): Map<string, FontNeed> {
  const families = new Map<string, FontNeed>();
  for (const need of needs) {
    const key = toFamilyKey(need.name);
    const { name, codes, certain } = families.get(key) ?? need;
    families.set(key, { name, codes: [...new Set([...codes, ...need.codes])], certain });
  }
  return families;
}

/** The items that share the highest score. */
function findBestFace<T>(items: readonly T[], score: (item: T) => number): T[] {
  const scores = items.map(score);
  const highest = scores.reduce((a, b) => Math.max(a, b), -Infinity);
  return items.filter((_, i) => scores[i] === highest);
}

function scoreSimilarity(face: Face, request: FontRequest): number {
  const traits = [
    toFamilyKey(face.family) === toFamilyKey(request.family),
    REGIONS.some((region) => region.test(face.family) && region.test(request.family)),
    /mono/i.test(face.family) === request.monospace,
    face.italic === request.italic,
    face.weight === (request.bold ? 700 : 400),
    SERIF.test(face.family) === (request.serif || SERIF.test(request.family)),
    !/condensed|narrow/i.test(face.family),
  ];
  // Each trait outweighs all those after it.
  return traits.reduce((sum, fits) => sum * 2 + Number(fits), 0);
}
