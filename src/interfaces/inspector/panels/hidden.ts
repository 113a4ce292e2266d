import type { HiddenReason } from '../../../index.ts';
import { copyText, createButton, createEmptyState, createSection, html } from '../dom.ts';
import type { Panel, PanelContext } from './panel.ts';

const EXPLANATIONS: Record<HiddenReason, string> = {
  background: 'It has the colour of its background',
  covered: 'Something is painted over it',
  clipped: 'It is outside its clipping path',
  'off-page': 'It lies outside the page',
  invisible: 'It is not painted',
  layer: 'Its layer is switched off',
  overprint: 'It repeats a glyph',
};

export const createHiddenPanel = ({ links }: PanelContext): Panel => ({
  load({ hidden }) {
    if (hidden.length === 0) {
      const advice =
        'Text that is in the file but that a reader cannot see is listed here, and left out of every output.';
      return { build: () => createEmptyState('No hidden text on this page', advice) };
    }
    const createItem = (item: (typeof hidden)[number]): HTMLElement => {
      const copyButton = createButton('Copy text', (self) => copyText(item.text, self));
      const body = links.add(html('pre', { class: 'snippet', dir: 'auto' }, item.text), item);
      return createSection(item.reason, EXPLANATIONS[item.reason], [copyButton], body);
    };
    return {
      build: () => html('div', { class: 'hidden-text' }, hidden.map(createItem)),
      getText: () => hidden.map(({ text }) => text).join('\n\n'),
    };
  },
});
