// Colours are [red, green, blue], from 0 to 1.
export const BLACK = [0, 0, 0];
export const WHITE = [1, 1, 1];

const pickColor = (random, min, max) =>
  random.chance(0.35)
    ? Array(3).fill(random.float(min, Math.min(max, 0.95)))
    : random.repeat(3, 3, () => random.float(min, max));

export const pickLightColor = (random) => pickColor(random, 0.78, 0.98);
export const pickDarkColor = (random) => pickColor(random, 0.05, 0.55);
