// The sources that Formula elements carry: associated files (ISO 32000-2, 14.13), Word's MathML attribute, Alt,
// and MathML structure elements.
import { tryReadStream } from '../../../engines/reader/fonts/descriptor.ts';
import { PdfDict } from '../../../engines/reader/syntax/objects.ts';
import type { TaggedFormula } from '../../../model/formula.ts';
import type { PageModel } from '../../../model/page.ts';
import { decodeXml } from '../xml-encoding.ts';
import { readMarkedTexts, serializeMathml } from './mathml-elements.ts';
import type { Tag } from './tag-tree.ts';

const collectIds = ({ markedContentIds, children }: Tag): number[] =>
  markedContentIds.concat(children.flatMap(collectIds));

function readSources({ dict, attributes, alt }: Tag): string[] {
  const files = dict.list('AF').map((file) => {
    const stream = file instanceof PdfDict ? (file.dict('EF')?.stream('F') ?? null) : null;
    return tryReadStream(stream, (bytes) => decodeXml(bytes));
  });
  return [...files, attributes.MSFT_MathML, alt].filter((source): source is string => typeof source === 'string');
}

const isMathElement = ({ dict }: Tag): boolean => dict.name('S') === 'math';

const findFormulaTags = (tags: readonly Tag[]): Tag[] =>
  tags.flatMap((tag) => (tag.type === 'Formula' || isMathElement(tag) ? [tag] : findFormulaTags(tag.children)));

/** The `math` element that holds all the content of `tag`; null if there is none. */
function findMathElement(tag: Tag): Tag | null {
  if (isMathElement(tag)) return tag;
  return tag.content.length === 1 && tag.children.length === 1 ? findMathElement(tag.children[0]) : null;
}

/** The formula elements under `tags`, which are those of `page`, that have a source. */
export function findTaggedFormulas(tags: readonly Tag[], page: PageModel): TaggedFormula[] {
  let markedTexts: Map<number, string> | undefined;
  return findFormulaTags(tags).flatMap((tag) => {
    const sources = readSources(tag);
    const math = findMathElement(tag);
    if (math) {
      markedTexts ??= readMarkedTexts(page);
      const mathml = serializeMathml(math, markedTexts);
      if (mathml) sources.push(mathml);
    }
    return sources.length > 0 ? [{ markedContentIds: collectIds(tag), sources }] : [];
  });
}
