// Links the boxes of letters into lines. The boxes come from pixels or from paths.
import { type Box, contains, extend, getCentreY, getHeight } from '../../model/box.ts';

/** Letters of similar size, side by side. The box encloses them. */
export interface LetterChain<Letter extends Box = Box> extends Box {
  letters: Letter[];
  /** Moving averages over the last letters. */
  middle: number;
  letterHeight: number;
}

// In letter heights, which average 0.55 em.
const MAX_GAP = 1.7;
const MAX_OFFSET = 0.6;
/** A wider gap may be a gutter, so the next letter must be closely aligned. */
const MAX_WORD_GAP = 1;
const MAX_OFFSET_AFTER_GAP = 0.35;
const MAX_HEIGHT_RATIO = 2.2;
const AVERAGED_LETTER_COUNT = 6;

/** `isBridge` is true of shapes, such as dashes, that are no letters but continue each chain that runs into them. */
export function chainLetters<Letter extends Box>(
  shapes: readonly Letter[],
  isBridge: (shape: Letter) => boolean = () => false,
): LetterChain<Letter>[] {
  const chains: LetterChain<Letter>[] = [];
  let open: LetterChain<Letter>[] = [];
  for (const shape of shapes.toSorted((a, b) => a.x0 - b.x0)) {
    open = open.filter((chain) => shape.x0 - chain.x1 <= MAX_GAP * chain.letterHeight);
    if (isBridge(shape)) {
      for (const chain of open) {
        const distance = Math.max(shape.top - chain.middle, chain.middle - shape.bottom);
        if (distance < MAX_OFFSET_AFTER_GAP * chain.letterHeight) chain.x1 = Math.max(chain.x1, shape.x1);
      }
      continue;
    }
    const chain = findNearestChain(open, shape);
    if (chain) addLetter(chain, shape);
    else {
      const { x0, top, x1, bottom } = shape;
      const started = { x0, top, x1, bottom, letters: [shape], middle: getCentreY(shape), letterHeight: bottom - top };
      chains.push(started);
      open.push(started);
    }
  }
  return chains;
}

function findNearestChain<Chain extends LetterChain>(open: readonly Chain[], letter: Box): Chain | null {
  const middle = getCentreY(letter);
  const height = getHeight(letter);
  let nearest: Chain | null = null;
  let minOffset = Infinity;
  for (const chain of open) {
    const offset = Math.abs(middle - chain.middle);
    const { letterHeight } = chain;
    const maxOffset = letter.x0 - chain.x1 > MAX_WORD_GAP * letterHeight ? MAX_OFFSET_AFTER_GAP : MAX_OFFSET;
    if (offset >= minOffset || offset > maxOffset * letterHeight) continue;
    if (height > MAX_HEIGHT_RATIO * letterHeight || letterHeight > MAX_HEIGHT_RATIO * height) continue;
    nearest = chain;
    minOffset = offset;
  }
  return nearest;
}

function addLetter(chain: LetterChain, letter: Box): void {
  // The counter of an outlined letter is a shape of its own.
  if (contains(chain.letters[chain.letters.length - 1], letter)) return;
  const count = Math.min(AVERAGED_LETTER_COUNT, chain.letters.push(letter));
  chain.middle += (getCentreY(letter) - chain.middle) / count;
  chain.letterHeight += (getHeight(letter) - chain.letterHeight) / count;
  extend(chain, letter);
}
