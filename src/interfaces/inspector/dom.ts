// Every node is made here, and strings become text nodes, so nothing from a PDF is ever parsed as HTML.
import { type Box, getHeight, getWidth } from '../../model/box.ts';

type Attributes = Record<string, string | number>;
type Children = Iterable<Node | string>;

const CONFIRMATION_MS = 1500;
const DOWNLOAD_START_MS = 60_000;

function fillElement<E extends Element>(element: E, attributes: Attributes, children: Children): E {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  for (const child of children) element.append(child);
  return element;
}

export const html = <Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  children: Children = [],
) => fillElement(document.createElement(tag), attributes, typeof children === 'string' ? [children] : children);

export const svg = (tag: keyof SVGElementTagNameMap, attributes: Attributes = {}, children: Children = []) =>
  fillElement(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);

export const createRect = (box: Box, className = '') =>
  svg('rect', { x: box.x0, y: box.top, width: getWidth(box), height: getHeight(box), class: className });

/** An element that index.html is known to hold. */
export const find = <E extends Element = HTMLElement>(root: ParentNode, selector: string): E =>
  root.querySelector(selector) as E;

export function createButton(label: string, action: (self: HTMLButtonElement) => unknown): HTMLButtonElement {
  const element = html('button', { type: 'button' }, label);
  element.onclick = () => action(element);
  return element;
}

export const createEmptyState = (title: string, advice: string): HTMLElement =>
  html('p', { class: 'empty' }, [html('strong', {}, title), advice]);

/** A part of a panel, under a line with its title, a remark and its buttons. */
export const createSection = (title: string, remark: string, buttons: Node[], body: Node): HTMLElement =>
  html('section', {}, [
    html('div', { class: 'row' }, [title && html('h2', {}, title), html('span', {}, remark), ...buttons]),
    body,
  ]);

/** A table with one row of `headers`. */
export const createGrid = (headers: string[], rows: HTMLElement[]): HTMLElement =>
  html('div', { class: 'grid' }, [
    html('table', {}, [
      html('thead', {}, [
        html(
          'tr',
          {},
          headers.map((header) => html('th', {}, header)),
        ),
      ]),
      html('tbody', {}, rows),
    ]),
  ]);

export const formatCount = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** Copies text, and says so on the button for a moment. */
export async function copyText(text: string, pressed: HTMLElement): Promise<void> {
  await navigator.clipboard.writeText(text);
  pressed.dataset.label ??= pressed.textContent;
  pressed.textContent = 'Copied';
  setTimeout(() => pressed.replaceChildren(pressed.dataset.label ?? ''), CONFIRMATION_MS);
}

/** Opens the file dialog, and gives `onText` the text of the chosen file. */
export function chooseJsonFile(onText: (text: string) => unknown): void {
  const input = find<HTMLInputElement>(document, '#json-file');
  // Emptied, so that choosing the same file again is a change too.
  input.value = '';
  input.onchange = async () => input.files?.[0] && onText(await input.files[0].text());
  input.click();
}

export function download(name: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  html('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_START_MS);
}
