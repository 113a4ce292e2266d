// Formats of table cells. Each factory returns a function that writes one column's values.
import { applyStyle, NBSP, preventBreaks } from './markup.mjs';
import { SHORT_VALUES, UNITS } from './vocabulary.mjs';

/** A function from a value and its count of decimals to text, with one choice of separators. */
export function createNumberFormat(random) {
  const [group, point] = random.pick([
    ...Array(6).fill([',', '.']),
    ['', '.'],
    ['', '.'],
    [NBSP, ','],
    ['.', ','],
    [NBSP, '.'],
  ]);
  return (value, decimalCount = 0) => {
    const [whole, fraction] = value.toFixed(decimalCount).split('.');
    return whole.replace(/\B(?=(\d{3})+$)/g, group) + (fraction ? point + fraction : '');
  };
}

export function createNumericFormat(random, formatNumber) {
  const decimalCount = random.pick([0, 0, 1, 1, 2, 2, 2, 3, 4]);
  const magnitude = decimalCount > 2 ? random.integer(0, 1) : random.skewedInteger(1, decimalCount ? 4 : 7);
  const spread = random.pick([0.1, 0.3, 1, 2, 3]);
  const minus = random.pick(['-', '−', '–']);
  const negativeRatio = random.pick([0, 0, 0, 0.2, 0.5]);
  const space = random.pick([NBSP, NBSP, NBSP, ' ', '']);
  const unit = random.pick(UNITS);
  const currency = random.pick('$$€£');
  const createAbsolute = () => formatNumber(10 ** (magnitude - random.float(0, spread)), decimalCount);
  const createSigned = () => (random.chance(negativeRatio) ? minus : '') + createAbsolute();
  const createSmall = () => formatNumber(random.skewedFloat(0, 30), Math.max(1, decimalCount));
  const createStars = () => applyStyle('superscript', '*'.repeat(random.integer(0, 3)));
  const formats = {
    plain: createSigned,
    count: () => String(random.skewedInteger(0, 120)),
    percent: () =>
      `${formatNumber(random.float(0, 100), decimalCount % 3)}${space === NBSP && magnitude > 2 ? NBSP : ''}%`,
    bracketedNegative: () => (random.chance(0.3) ? `(${createAbsolute()})` : createAbsolute()),
    pair: () => `${createAbsolute()}${space || NBSP}(${createSmall()}${magnitude % 2 ? '%' : ''})`,
    deviation: () => `${createSigned()}${space}±${space}${createSmall()}`,
    subscriptDeviation: () => createSigned() + applyStyle('subscript', `±${createSmall()}`),
    range: () => `${createSmall()}${space}–${space}${createAbsolute()}`,
    interval: () =>
      `${createSmall()} ${preventBreaks(magnitude % 2 ? `(${createSmall()}–${createSmall()})` : `[${createSmall()}, ${createSmall()}]`)}`,
    standardError: () => `${createSigned()}${createStars()}\n(${createSmall()})`,
    starred: () => createSigned() + createStars(),
    probability: () => (random.chance(0.3) ? `<${space && NBSP}0.001` : random.float(0, 1).toFixed(3)),
    scientific: () =>
      `${createSmall()}${space && NBSP}×${space && NBSP}10${applyStyle('superscript', minus + random.integer(1, 12))}`,
    currency: () => currency + (space && magnitude % 2 ? NBSP : '') + createAbsolute(),
    measure: () => `${createAbsolute()}${NBSP}${unit}`,
    fraction: () => `${createSmall()}${space}/${space}${createSmall()}`,
    change: () => random.pick(['+', minus, '↑', '↓'].slice(magnitude % 2 ? 0 : 2).slice(0, 2)) + createSmall(),
  };
  const weights = {
    plain: 24,
    count: 4,
    percent: 4,
    pair: 4,
    deviation: 4,
    bracketedNegative: 2,
    interval: 2,
    currency: 2,
  };
  return formats[random.pickKey({ ...Object.fromEntries(Object.keys(formats).map((name) => [name, 1])), ...weights })];
}

/** Short values that are not quantities. */
export function createTokenFormat(random, writer) {
  const choices = random.pick(SHORT_VALUES);
  const prefix = writer.createAcronym();
  const letterCase = writer.pickCase();
  let counter = random.pick([1, 1, 1, random.integer(2, 2020)]);
  return random.pick([
    () => random.pick(choices),
    () => random.pick(choices),
    () => writer.createName(),
    () => writer.createPerson(),
    () => writer.createAcronym(),
    () => writer.createIdentifier(),
    () => writer.createLabel(1, 2, letterCase),
    () => `${prefix}-${random.integer(10, 9999)}`,
    () => String(counter++),
    writer.createDateFormat(),
  ]);
}

/** Row labels. */
export function createLabelFormat(random, writer) {
  const letterCase = writer.pickCase();
  const maxWordCount = random.pick([1, 2, 3, 3, 5, 8, 12]);
  const unitRatio = random.pick([0, 0, 0.15, 0.6]);
  const createUnit = () => (random.chance(unitRatio) ? ` (${random.pick(UNITS)})` : '');
  const createMark = () =>
    random.chance(0.03) ? applyStyle('superscript', random.pick(['a', 'b', '1', '(2)', '†'])) : '';
  let counter = random.pick([1, 1, random.integer(1960, 2015)]);
  const formats = {
    phrase: () => writer.createLabel(1, maxWordCount, letterCase) + createUnit() + createMark(),
    name: () => writer.createName() + createMark(),
    model: () =>
      writer.createAcronym() +
      random.pick([
        '',
        '',
        `-${random.integer(1, 70)}B`,
        ` [${random.integer(1, 60)}]`,
        ` + ${writer.createName()}`,
        ` w/o ${writer.createPhrase(1, 'lower')}`,
      ]),
    citation: () => `${writer.createName()} et al. (${random.integer(1990, 2025)})`,
    counter: () => String(counter++),
    numbered: () => `${counter++ % 100}. ${writer.createLabel(1, maxWordCount, letterCase)}`,
    range: () => `${counter++ * 5}–${counter * 5 - 1}`,
    symbol: () =>
      applyStyle('italic', random.pick('xyknRTαβλσ')) +
      applyStyle('subscript', random.pick(['0', 'i', 'max', 'eff'])) +
      createUnit(),
  };
  return formats[
    random.pickKey({ phrase: 14, name: 2, model: 3, citation: 1, counter: 2, numbered: 1, range: 1, symbol: 1 })
  ];
}

/** Text that wraps: phrases, sentences, paragraphs or bullets. */
export function createProseFormat(random, writer) {
  const letterCase = writer.pickCase();
  const maxWordCount = random.pick([4, 7, 12, 20]);
  const bullet = random.pick('••–-');
  const formats = {
    phrase: () => writer.createLabel(1, maxWordCount, letterCase),
    sentence: () => writer.createSentence(maxWordCount > 7 ? 2 : 1),
    paragraphs: () => random.repeat(1, 2, () => writer.createParagraph(1, 2)).join('\n'),
    bullets: () => random.repeat(1, 4, () => `${bullet}${NBSP}${writer.createLabel(2, maxWordCount)}`).join('\n'),
    lines: () => random.repeat(1, 3, () => writer.createLabel(1, 3, letterCase)).join('\n'),
  };
  return formats[random.pickKey({ phrase: 6, sentence: 4, paragraphs: 1, bullets: 1.5, lines: 0.7 })];
}
