import type { Box } from '../../../index.ts';
import { formatCount, html } from '../dom.ts';
import type { Links } from '../page/links.ts';
import type { Panel, PanelContext } from './panel.ts';

const OPEN_AT_FIRST = ['page', 'blocks', 'tables'];

/** The page's part of the result, as a tree whose branches are built when they are opened. */
export const createJsonPanel = ({ file, work, links }: PanelContext): Panel => ({
  async load({ number }) {
    const { result } = await file.analysis.readPage(number, work.edits.corrections);
    return {
      build: () => html('div', { class: 'json' }, [createNode('page', result, links)]),
      getText: () => JSON.stringify(result, null, 2),
    };
  },
});

function createNode(key: string, value: unknown, links: Links): HTMLElement {
  const name = html('span', { class: 'key' }, `${key}: `);
  if (typeof value !== 'object' || value === null || Object.keys(value).length === 0) {
    return html('div', {}, [name, html('span', { class: typeof value }, JSON.stringify(value))]);
  }
  const summary = html('summary', { class: 'branch' }, [name, html('span', { class: 'preview' }, buildPreview(value))]);
  if ('x0' in value) links.add(summary, value as Box);
  const branch = html('details', {}, [summary]);
  const grow = (): void => {
    branch.ontoggle = null;
    const entries = Object.entries(value).filter(([, child]) => child !== undefined);
    for (const [childKey, child] of entries) branch.append(createNode(childKey, child, links));
  };
  branch.open = OPEN_AT_FIRST.includes(key);
  if (branch.open) grow();
  else branch.ontoggle = grow;
  return branch;
}

function buildPreview(value: object): string {
  if (Array.isArray(value)) return `[${formatCount(value.length, 'item')}]`;
  const kind = 'kind' in value ? `${value.kind} ` : '';
  return 'text' in value ? kind + JSON.stringify(value.text) : `{ ${Object.keys(value).join(', ')} }`;
}
