import { SPACE } from '../../model/characters.ts';
import type { LayoutNode } from './block-builder.ts';
import type { StyledLine } from './styled-line.ts';

/** No word is this long, so the text was set without spaces, as Chinese is. */
const UNSPACED_RUN = /[가-힣]{20}/;

const isHangul = (code: number): boolean => code >= 0xac00 && code <= 0xd7a3;

const endsInHangul = ({ text }: StyledLine): boolean => isHangul(text.charCodeAt(text.length - 1));

function hasTrailingSpace({ ranges }: StyledLine): boolean {
  const { layer, to } = ranges[ranges.length - 1];
  return layer.model.glyphs.code[layer.glyphAt[to - 1] + 1] === SPACE;
}

/** Korean may wrap inside a word. Where a producer draws the spaces that end lines, a line with none ends in mid-word. */
export function joinKoreanWords(nodes: readonly LayoutNode[]): void {
  const wrapped: StyledLine[] = [];
  for (const node of nodes) {
    if (node.isFloat) continue;
    for (let i = 1; i < node.lines.length; i++)
      if (endsInHangul(node.lines[i - 1]) && isHangul(node.lines[i].text.charCodeAt(0)))
        wrapped.push(node.lines[i - 1]);
  }
  if (!wrapped.some((line) => hasTrailingSpace(line) || UNSPACED_RUN.test(line.text))) return;
  for (const line of wrapped) if (!hasTrailingSpace(line)) line.shown.join ??= 'none';
}
