import { expect, test } from 'vitest';
import { getPage } from './support.ts';

const findRules = async (draw, options?) => (await getPage(draw)).rules(options);

test('strokes, thin fills and the sides of rectangles are rules', async () => {
  const rules = await findRules((page) =>
    page
      .rule(10, 20, 90, 20, { width: 2, color: [1, 0, 0] })
      .fill(50, 30, 51, 80)
      .rect(100, 100, 200, 150),
  );
  expect(rules.slice(0, 2)).toEqual([
    {
      x0: 10,
      top: 20,
      x1: 90,
      bottom: 20,
      orientation: 'horizontal',
      source: 'line',
      width: 2,
      color: '#ff0000',
      dashed: false,
    },
    {
      x0: 50.5,
      top: 30,
      x1: 50.5,
      bottom: 80,
      orientation: 'vertical',
      source: 'bar',
      width: 1,
      color: '#000000',
      dashed: false,
    },
  ]);
  expect(rules.slice(2).map((rule) => rule.source)).toEqual(Array(4).fill('rectangle'));
});

test('a rule is cut to its clip and to the cropped area', async () => {
  const page = await getPage((it) =>
    it.raw('q 40 0 100 792 re W n').rule(10, 20, 300, 20).rule(200, 10, 200, 90).raw('Q'),
  );
  expect(page.rules()).toMatchObject([{ x0: 40, x1: 140 }]);
  expect(page.crop({ x0: 0, top: 0, x1: 100, bottom: 50 }).rules()).toMatchObject([{ x0: 40, x1: 100 }]);
});

test('a white rule shows only on a tint', async () => {
  const color = [1, 1, 1];
  const draw = (page) =>
    page.fill(0, 0, 100, 50, [0, 0, 1]).rule(10, 20, 90, 20, { color }).rule(10, 70, 90, 70, { color });
  expect(await findRules(draw)).toMatchObject([{ top: 20 }]);
});

test('options choose dashed, slanted and nearly level rules, and the sides of shading', async () => {
  const page = await getPage((it) =>
    it.raw('q [2 2] 0 d').rule(10, 20, 90, 20).raw('Q').rule(10, 50, 90, 51).fill(100, 100, 200, 200),
  );
  expect(page.rules()).toMatchObject([{ dashed: true }]);
  expect(page.rules({ dashed: false, tolerance: 2 })).toMatchObject([{ top: 50.5, bottom: 50.5 }]);
  expect(page.rules({ orientation: 'slanted' })).toMatchObject([
    {
      ends: [
        { x: 10, y: 50 },
        { x: 90, y: 51 },
      ],
    },
  ]);
  expect(page.rules({ orientation: 'vertical', shades: true })).toMatchObject([{ x0: 100 }, { x0: 200 }]);
  expect(() => page.rules({ tolerance: -1 })).toThrow(/tolerance/);
});

test('the steps of a plotted curve are not rules', async () => {
  const steps = Array.from(
    { length: 600 },
    (_, i) => `${10 + Math.ceil(i / 2)} ${100 + ((5 * Math.floor(i / 2)) % 40)} l`,
  );
  const page = await getPage((it) => it.raw(`10 90 m ${steps.join(' ')} S`));
  expect([page.rules().length, page.rules({ orientation: 'any' }).length]).toEqual([0, 600]);
});
