/** The headings above the current block, outermost first. */
export class HeadingPath {
  readonly #headings: { level: number; text: string }[] = [];

  get texts(): string[] {
    return this.#headings.map(({ text }) => text);
  }

  /** Replaces the headings of `level` and deeper. */
  enter(level: number, text: string): void {
    while ((this.#headings.at(-1)?.level ?? 0) >= level) this.#headings.pop();
    this.#headings.push({ level, text: text.replaceAll('\n', ' ') });
  }
}
