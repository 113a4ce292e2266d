import { writeObjects } from '../../support/pdf.ts';
import { fromBinary, toBinary, withObjectStream, withUpdate } from '../../support/pdf-variants.ts';
import { SEEDS } from './seeds.ts';

const NUMBERS =
  '0 -1 1 2 0.5 255 256 65535 65536 2147483647 4294967296 -2147483649 999999999999999 .00000001 1e9'.split(' ');
const TOKENS = [
  ...'[ ] << >> ( ) < > / % \\ null true [] <<>> () /__proto__ stream endstream endobj R q Q BI ID EMC Do'.split(' '),
  '9'.repeat(400),
];

/** A source of whole numbers below a bound (mulberry32). */
function randomFrom(seed: number): (bound: number) => number {
  let state = Math.imul(seed, 0x9e3779b9);
  return (bound) => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) % bound;
  };
}

/** A damaged PDF that depends only on `seed`. Most damage is inside objects, so that it gets past the table. */
export function mutant(seed: number): Uint8Array {
  const random = randomFrom(seed);
  const pick = (items) => items[random(items.length)];
  const bodies = [...pick(SEEDS)];
  const replaceOne = (text, pattern, replacement) => {
    const matches = [...text.matchAll(pattern)];
    const match = matches.length > 0 ? pick(matches) : { index: 0, 0: '' };
    return text.slice(0, match.index) + replacement + text.slice(match.index + match[0].length);
  };
  const splice = (text, removed, inserted) => {
    const at = random(text.length + 1);
    return text.slice(0, at) + inserted + text.slice(at + removed);
  };
  const reference = () => `${1 + random(bodies.length)} 0 R`;
  const mutations = [
    (text) => splice(text, 1, String.fromCharCode(random(256))),
    (text) => splice(text, 2, pick(['\0\0', '\xff\xff', '\x7f\xff'])),
    (text) => splice(text, 1 + random(30), ''),
    (text) => splice(text, 0, ` ${pick(TOKENS)} `),
    (text) =>
      splice(
        text,
        0,
        pick(bodies)
          .slice(random(200))
          .slice(0, 60)
          .repeat(1 + random(3)),
      ),
    (text) => replaceOne(text, /-?[\d.]+/g, pick(NUMBERS)),
    (text) => replaceOne(text, /\d+ 0 R/g, reference()),
    (text) => replaceOne(text, /\/\w+/g, pick(bodies.join().match(/\/\w+/g))),
    (text) =>
      replaceOne(
        text,
        /\[[^[\]]*\]|<<[^<>]*>>|<\w*>|(?<=\/\w+ )[-/\w.]+/g,
        pick([reference(), pick(TOKENS), pick(NUMBERS)]),
      ),
  ];
  for (let left = 1 + random(4); left > 0; left--) {
    // Of two objects the longer is taken, since it has more to break.
    const [a, b] = [random(bodies.length), random(bodies.length)];
    const target = bodies[a].length > bodies[b].length ? a : b;
    bodies[target] = pick(mutations)(bodies[target]);
  }
  const file = pick([
    () => writeObjects(bodies),
    () => withObjectStream(bodies, { hybrid: random(2) === 0 }),
    () => withUpdate(writeObjects(bodies), { [1 + random(bodies.length)]: pick(bodies) }),
  ])();
  if (random(4) > 0) return file;
  const text = toBinary(file);
  const cut = random(2) === 0 ? 0 : Math.max(0, text.length - 400);
  return fromBinary(text.slice(0, cut) + (random(5) === 0 ? '' : pick(mutations)(text.slice(cut))));
}
