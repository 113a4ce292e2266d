// Edit distances between arrays of characters, and between trees.

// For each character of `chars`, a bit mask of the positions where it occurs.
function buildPositionMasks(chars) {
  const masks = new Map();
  for (const [i, char] of chars.entries()) masks.set(char, (masks.get(char) ?? 0n) | (1n << BigInt(i)));
  return masks;
}
const countBits = (bits) => bits.toString(2).replaceAll('0', '').length;

// Insertions plus deletions, from the bit-parallel longest common subsequence (Hyyrö 2004).
export function computeIndelDistance(a, b) {
  const [masks, all] = [buildPositionMasks(a), (1n << BigInt(a.length)) - 1n];
  let unmatched = all;
  for (const char of b) {
    const match = unmatched & (masks.get(char) ?? 0n);
    unmatched = ((unmatched + match) | (unmatched - match)) & all;
  }
  return b.length - a.length + 2 * countBits(unmatched);
}

// Levenshtein distance, bit-parallel (Myers 1999): `up` and `down` are the +1 and -1 steps
// along the current column of the usual matrix.
function computeLevenshteinDistance(a, b) {
  const [masks, all] = [buildPositionMasks(a), (1n << BigInt(a.length)) - 1n];
  let [up, down] = [all, 0n];
  for (const char of b) {
    const match = (masks.get(char) ?? 0n) | down;
    const same = (((match & up) + up) ^ up) | match;
    const [plus, minus] = [((down | ~(same | up)) << 1n) | 1n, (up & same) << 1n];
    [up, down] = [(minus | ~(same | plus)) & all, plus & same & all];
  }
  return b.length + countBits(up) - countBits(down);
}

// Tree edit distance (Zhang and Shasha 1989) over nodes {kind, text, children}. Inserting,
// deleting or changing the kind costs 1; changing the text costs its relative edit distance.
export function computeTreeDistance(rootA, rootB) {
  const [a, b] = [rootA, rootB].map((root) => {
    const nodes = []; // in postorder; `first` is the index of a node's leftmost leaf
    (function visit(node) {
      const first = nodes.length;
      node.children.forEach(visit);
      nodes.push({ kind: node.kind, text: [...node.text], first });
    })(root);
    return nodes;
  });
  const findKeyRoots = (nodes) => [...new Map(nodes.map((node, i) => [node.first, i])).values()].sort((x, y) => x - y);
  const computeChangeCost = (x, y) =>
    x.kind !== y.kind ? 1 : computeLevenshteinDistance(x.text, y.text) / Math.max(x.text.length, y.text.length, 1);
  const createMatrix = () => Array.from({ length: a.length + 1 }, () => new Float64Array(b.length + 1));
  const [tree, forest, rootsB] = [createMatrix(), createMatrix(), findKeyRoots(b)];
  for (const endA of findKeyRoots(a)) {
    for (const endB of rootsB) {
      const [startA, startB] = [a[endA].first, b[endB].first];
      for (let i = startA; i <= endA + 1; i++) forest[i][startB] = i - startA;
      for (let j = startB; j <= endB + 1; j++) forest[startA][j] = j - startB;
      for (let i = startA; i <= endA; i++) {
        for (let j = startB; j <= endB; j++) {
          const areWholeTrees = a[i].first === startA && b[j].first === startB;
          const matched = areWholeTrees
            ? forest[i][j] + computeChangeCost(a[i], b[j])
            : forest[a[i].first][b[j].first] + tree[i][j];
          forest[i + 1][j + 1] = Math.min(matched, forest[i][j + 1] + 1, forest[i + 1][j] + 1);
          if (areWholeTrees) tree[i][j] = forest[i + 1][j + 1];
        }
      }
    }
  }
  return tree[a.length - 1][b.length - 1];
}
