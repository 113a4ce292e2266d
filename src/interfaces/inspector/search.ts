import type { Remote } from 'comlink';
import type { Analysis, Found, Hit } from './analysis/analysis.ts';
import { createRect, find } from './dom.ts';
import { latest } from './latest.ts';

/** The search box. Matches come in while the worker goes through the pages. */
export class Search {
  readonly #restart = latest((isStale) => this.#run(isStale));
  readonly #root: HTMLElement;
  readonly #input: HTMLInputElement;
  readonly #analysis: Remote<Analysis>;
  readonly #goTo: (page: number) => void;
  #matches: Hit[] = [];
  #current: Hit | undefined;
  #searching = false;
  #page = 1;

  constructor(root: HTMLElement, analysis: Remote<Analysis>, goTo: (page: number) => void) {
    this.#root = root;
    this.#analysis = analysis;
    this.#goTo = goTo;
    this.#input = find(root, '#query');
    this.#input.oninput = this.#restart;
    this.#input.onkeydown = ({ key, shiftKey }) => {
      if (key === 'Enter') this.#step(shiftKey ? -1 : 1);
    };
    find(root, '#next-match').onclick = () => this.#step(1);
    find(root, '#previous-match').onclick = () => this.#step(-1);
  }

  focus(): void {
    this.#input.focus();
    this.#input.select();
  }

  clear(): void {
    this.#input.value = '';
    this.#restart();
  }

  /** Marks the matches on the page that is now on show. */
  turnTo(page: number): void {
    this.#page = page;
    this.#draw();
    this.#root.querySelector('#matches .current')?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }

  async #run(isStale: () => boolean): Promise<void> {
    const query = this.#input.value.trim();
    [this.#matches, this.#current, this.#searching] = [[], undefined, query !== ''];
    this.#draw();
    for (let from: number | null = 1; query && from !== null;) {
      const found: Found = await this.#analysis.searchPages(query, from);
      if (isStale()) return;
      from = found.next;
      this.#matches = this.#matches.concat(found.matches);
      this.#searching = from !== null;
      // The first match from this page on, or failing that the first of all.
      const ahead = found.matches.find((match) => match.page >= this.#page);
      if (!this.#current) this.#select(ahead ?? (this.#searching ? undefined : this.#matches[0]));
      if (found.matches.some((match) => match.page === this.#page)) this.#draw();
      this.#count();
    }
  }

  get #position(): number {
    return this.#current ? this.#matches.indexOf(this.#current) : -1;
  }

  /** After the page was turned away from the current match, it goes on from the page on show. */
  #step(step: 1 | -1): void {
    const matches = this.#matches;
    const isAhead = ({ page }: Hit): boolean => step * (page - this.#page) >= 0;
    const nearest = step > 0 ? Math.max(0, matches.findIndex(isAhead)) : matches.findLastIndex(isAhead);
    const isOnShow = this.#current?.page === this.#page;
    this.#select(matches.at((isOnShow ? this.#position + step : nearest) % matches.length));
  }

  #select(match: Hit | undefined): void {
    this.#current = match;
    if (!match) return;
    this.#count();
    this.#goTo(match.page);
    if (match.page === this.#page) this.turnTo(match.page);
    // Until that page is on show, a further step goes on from this match.
    this.#page = match.page;
  }

  #draw(): void {
    const rects = this.#matches
      .filter((match) => match.page === this.#page)
      .flatMap((match) => match.boxes.map((box) => createRect(box, match === this.#current ? 'current' : '')));
    find(this.#root, '#matches').replaceChildren(...rects);
    this.#count();
  }

  #count(): void {
    find(this.#root, '#match-count').textContent = this.#summary();
  }

  #summary(): string {
    if (this.#current) return `${this.#position + 1} of ${this.#matches.length}${this.#searching ? '…' : ''}`;
    if (this.#searching) return 'Searching…';
    return this.#input.value.trim() ? 'No matches' : '';
  }
}
