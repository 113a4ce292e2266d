// Inference for boosted decision trees. A caller adds named features, then asks a model to score them.
// training/fit.mjs records the same calls through an observer, and writes the weights.

const MAX_FEATURE_COUNT = 127;
/** In the encoding, a node whose first byte has this bit is a leaf. */
const LEAF_FLAG = 0x80;
const LEAF_ZERO = 0x4000;
const LEAF_UNITS_PER_LOG_ODDS = 2048;
const NO_FEATURE = -1;
/** Once the score has passed this magnitude, the remaining trees are skipped. */
export const DECISIVE_LOG_ODDS = 4.5;

const values = new Float32Array(MAX_FEATURE_COUNT);
let featureCount = 0;

/** Sees every decision. It returns the score that the caller gets. */
export interface ScoreObserver {
  featureNames: string[];
  observe(modelName: string, features: Float32Array, score: number, subject: unknown, other: unknown): number;
}

let observer: ScoreObserver | null = null;

export function setScoreObserver(next: ScoreObserver | null): void {
  observer = next;
}

/** Appends a feature for the next `score` call. NaN means missing, and is treated as larger than any value. */
export function addFeature(name: string, value: number): void {
  if (observer !== null) observer.featureNames[featureCount] = name;
  values[featureCount++] = value;
}

export const addFlag = (name: string, isSet: boolean): void => addFeature(name, isSet ? 1 : 0);

export const toProbability = (logOdds: number): number => 1 / (1 + Math.exp(-logOdds));

export class TreeModel {
  private readonly name: string;
  private readonly encoded: string;
  /** Nodes in preorder: the feature that each tests, and its threshold or its leaf value. */
  private features = new Int8Array(0);
  private numbers = new Float32Array(0);
  /** Of an inner node, its right child; of a leaf, the root of the next tree. */
  private jumps = new Int32Array(0);
  private nodeCount = -1;

  constructor(name: string, encoded: string) {
    this.name = name;
    this.encoded = encoded;
  }

  /** The log-odds for the features added since the last call. `subject` and `other` are only for the observer. */
  score(subject: unknown, other: unknown): number {
    if (this.nodeCount < 0) this.decode();
    const score = sumTrees(this.features, this.numbers, this.jumps, this.nodeCount);
    const count = featureCount;
    featureCount = 0;
    return observer === null ? score : observer.observe(this.name, values.subarray(0, count), score, subject, other);
  }

  /** An inner node is a feature index and a float16 threshold; a leaf is LEAF_FLAG and a 15-bit fixed-point value. */
  private decode(): void {
    const bytes = Uint8Array.fromBase64(this.encoded);
    const view = new DataView(bytes.buffer);
    const features = new Int8Array(bytes.length >> 1);
    const numbers = new Float32Array(features.length);
    const jumps = new Int32Array(features.length);
    const parents: number[] = [];
    let node = 0;
    for (let offset = 0, root = 0; offset < bytes.length; node++) {
      if (bytes[offset] < LEAF_FLAG) {
        features[node] = bytes[offset];
        numbers[node] = view.getFloat16(offset + 1);
        parents.push(node);
        offset += 3;
        continue;
      }
      features[node] = NO_FEATURE;
      numbers[node] = (view.getUint16(offset) - (LEAF_FLAG << 8) - LEAF_ZERO) / LEAF_UNITS_PER_LOG_ODDS;
      offset += 2;
      const parent = parents.pop();
      if (parent !== undefined) jumps[parent] = node + 1;
      else for (; root <= node; root++) if (features[root] === NO_FEATURE) jumps[root] = node + 1;
    }
    this.features = features;
    this.numbers = numbers;
    this.jumps = jumps;
    this.nodeCount = node;
  }
}

function sumTrees(features: Int8Array, numbers: Float32Array, jumps: Int32Array, nodeCount: number): number {
  let sum = 0;
  for (let node = 0; node < nodeCount;) {
    const feature = features[node];
    if (feature !== NO_FEATURE) {
      node = values[feature] <= numbers[node] ? node + 1 : jumps[node];
      continue;
    }
    sum += numbers[node];
    if (Math.abs(sum) > DECISIVE_LOG_ODDS) break;
    node = jumps[node];
  }
  return sum;
}
