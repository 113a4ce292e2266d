import type { Block } from '../model/result.ts';
import { buildJoinedText, skipMarker } from './joined-text.ts';
import type { MergedBlock } from './merged-blocks.ts';
import { getMarks, type MarkVisitor, visitMarks } from './styles.ts';

/** Footnotes that the text of their page refers to, each with a label that is unique in the document. */
export class Footnotes {
  readonly #labels = new Map<MergedBlock, string>();
  readonly #byReference = new Map<string, string>();

  constructor(mergedBlocks: readonly MergedBlock[]) {
    const notes = mergedBlocks.filter(({ block }) => block.kind === 'footnote' && skipMarker(block.text, block.marker));
    const references = findReferences(new Set(notes.map((note) => note.page)), mergedBlocks);
    const uses = new Map<string, number>();
    for (const note of notes) {
      const marker = note.block.marker ?? '';
      const key = getReferenceKey(note.page, marker);
      if (!references.delete(key)) continue;
      const name = /^[\da-z]{1,9}$/.test(marker) ? marker : 'note';
      const use = (uses.get(name) ?? 0) + 1;
      uses.set(name, use);
      const label = use > 1 ? `${name}-${use}` : name;
      this.#labels.set(note, label);
      this.#byReference.set(key, label);
    }
  }

  getLabel(note: MergedBlock): string | undefined {
    return this.#labels.get(note);
  }

  labelFor(page: number, raisedText: string): string | undefined {
    return this.#byReference.get(getReferenceKey(page, raisedText));
  }
}

const IGNORE_MARKS: MarkVisitor = {
  openLink() {},
  closeLink() {},
  openStrike: () => '',
  closeStrike() {},
  style() {},
  reference() {},
};

const hasRaisedText = ({ lines }: Block): boolean =>
  lines.some(({ spans }) => spans.some(({ script }) => script === 'super'));

/** A reference that follows a number is in Unicode superscripts. */
const getReferenceKey = (page: number, marker: string): string => `${page} ${marker.normalize('NFKC')}`;

/** Markdown renderers drop a note that nothing refers to, so only raised text that will be written as a reference counts. */
function findReferences(pages: Set<number>, mergedBlocks: readonly MergedBlock[]): Set<string> {
  const references = new Set<string>();
  const collector = { labelFor: (page: number, text: string) => void references.add(getReferenceKey(page, text)) };
  for (const mergedBlock of mergedBlocks) {
    const { table, block, parts } = mergedBlock;
    if (table || block.kind === 'code' || !parts.some(({ page, block }) => pages.has(page) && hasRaisedText(block)))
      continue;
    const joinedText = buildJoinedText(mergedBlock);
    const from = skipMarker(joinedText.text, block.marker);
    visitMarks(joinedText.text, from, getMarks(joinedText, from, block.kind, collector), IGNORE_MARKS);
  }
  return references;
}
