// Meaningless text with the word lengths, capitalisation and punctuation of real text.
import { applyStyle, preventBreaks } from './markup.mjs';
import { LANGUAGES, MONTHS, SYLLABLES } from './vocabulary.mjs';

const capitalize = (text) => text.charAt(0).toUpperCase() + text.slice(1);
const padNumber = (value) => String(value).padStart(2, '0');

const CASE_TRANSFORMS = {
  sentence: capitalize,
  title: (text) => capitalize(text.replace(/[^ ]{4,}/g, capitalize)),
  upper: (text) => text.toUpperCase(),
  lower: (text) => text,
};

export class Writer {
  constructor(random, language) {
    const { labels, punctuation = [' ', ',', '.'], ...words } = LANGUAGES[language];
    const [table, figure, total, source, note, page, period, units] = labels;
    this.random = random;
    this.words = words;
    this.labels = { table, figure, total, source, note, page, period, units };
    [this.space, this.comma, this.period] = punctuation;
    this.isLatin = 'articles' in words;
  }

  pickCase() {
    return this.random.pickKey({ sentence: 12, title: 5, upper: 1, lower: 1.5 });
  }

  /** A noun phrase of `wordCount` words. */
  createPhrase(wordCount, letterCase = 'sentence') {
    const { random, words } = this;
    const phrase = [];
    for (let remaining = wordCount, previous = 'links'; remaining > 0; remaining--) {
      const links = previous === 'nouns' ? 5 : 0;
      previous =
        remaining === 1 ? 'nouns' : random.pickKey({ nouns: 2, adjectives: previous === 'nouns' ? 0 : 2, links });
      const hasComma = previous === 'nouns' && remaining > 2 && random.chance(0.08);
      phrase.push(random.pick(words[previous]) + (hasComma ? this.comma : ''));
    }
    return CASE_TRANSFORMS[letterCase](phrase.join(this.space));
  }

  createLabel(minWordCount, maxWordCount, letterCase) {
    return this.createPhrase(this.random.skewedInteger(minWordCount, maxWordCount), letterCase);
  }

  createName() {
    if (!this.isLatin) return this.createPhrase(1);
    return capitalize(this.random.repeat(2, 3, () => this.random.pick(SYLLABLES)).join(''));
  }

  createPerson() {
    return `${this.random.chance(0.3) ? `${this.createName()[0]}.` : this.createName()} ${this.createName()}`;
  }

  createCompany() {
    return `${this.createName()} ${this.createLabel(1, 2, 'title')} ${this.random.pick(['Inc.', 'Ltd', 'GmbH', 'Group', 'S.A.', 'LLC'])}`;
  }

  createAcronym() {
    return String.fromCharCode(...this.random.repeat(2, 4, () => this.random.integer(65, 90)));
  }

  createIdentifier() {
    const { random } = this;
    return random.repeat(1, 2, () => random.pick(LANGUAGES.en.nouns)).join(random.pick(['_', '.', '-']));
  }

  /** A function that writes dates in one format. */
  createDateFormat() {
    const { random } = this;
    const year = random.integer(1995, 2030);
    const format = random.pick([
      (month, day) => `${year}-${padNumber(month)}-${padNumber(day)}`,
      (month, day) => `${padNumber(month)}/${padNumber(day)}/${padNumber(year % 100)}`,
      (month, day) => `${padNumber(day)}.${padNumber(month)}.${year}`,
      (month, day) => `${day} ${MONTHS[month - 1].slice(0, 3)}`,
      (month, day) => `${padNumber(day)} ${MONTHS[month - 1].slice(0, 3)} ${year}`,
      (month, day) => `${MONTHS[month - 1]} ${day}, ${year}`,
    ]);
    return () => preventBreaks(format(random.integer(1, 12), random.integer(1, 28)));
  }

  #createInlineItem() {
    const { random } = this;
    return random.pick([
      () => String(random.integer(1950, 2030)),
      () => `${random.float(0, 100).toFixed(1)}%`,
      () => `$${random.float(1, 900).toFixed(1)}`,
      () => `[${random.integer(1, 60)}]`,
      () => `(${this.createName()} et al., ${random.integer(1980, 2025)})`,
      () => `(${this.createAcronym()})`,
      () => `${this.labels.table} ${random.integer(1, 9)}`,
      () => this.createName(),
      () => this.createPerson(),
      () => applyStyle(random.pick(['italic', 'italic', 'bold']), this.createLabel(1, 3, 'lower')),
      () => this.createPhrase(1, 'lower') + applyStyle('superscript', random.integer(1, 30)),
    ])();
  }

  createSentence(maxClauseCount = 3) {
    const { random, words } = this;
    const createSubject = () => [
      ...(words.articles && random.chance(0.7) ? [random.pick(words.articles)] : []),
      this.createLabel(1, 5, 'lower'),
      ...(random.chance(this.isLatin ? 0.15 : 0.03) ? [this.#createInlineItem()] : []),
    ];
    const createClause = () => [...createSubject(), random.pick(words.verbs), ...createSubject()].join(this.space);
    return capitalize(random.repeat(1, maxClauseCount, createClause).join(this.comma + this.space)) + this.period;
  }

  createParagraph(minSentenceCount, maxSentenceCount) {
    return this.random.repeat(minSentenceCount, maxSentenceCount, () => this.createSentence()).join(this.space);
  }
}
