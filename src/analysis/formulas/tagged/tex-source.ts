// Checks the TeX source that a tagged formula carries. It is the file's text, so only known commands pass.
import { FUNCTION_NAMES, SYMBOLS } from '../symbols.ts';

const splitNames = (names: string): string[] => names.split(' ').map((name) => `\\${name}`);

const PLAIN_COMMANDS = new Set([
  ...Array.from(SYMBOLS.values(), ({ command }) => command),
  ...Array.from(FUNCTION_NAMES, (name) => `\\${name}`),
  ...splitNames(', ; : ! quad qquad le ge ne dots rightarrow colon lbrace rbrace vert Vert varnothing land lor bmod'),
]);
const UNARY_COMMANDS = new Set(
  splitNames(
    'mathrm mathbf mathit mathsf mathtt mathcal mathscr mathfrak mathbb boldsymbol operatorname sqrt hat widehat tilde ' +
      'widetilde bar dot ddot vec check breve overline underline overbrace underbrace pmod',
  ),
);
const BINARY_COMMANDS = new Set(splitNames('frac dfrac tfrac binom overset underset'));
const DELIMITERS = new Set([...'()[]|.', ...splitNames('{ } | langle rangle lfloor rfloor lceil rceil')]);
const ENVIRONMENT = /^\\begin\{([pbBvV]?matrix|cases|aligned)\}$/;
const TOKEN = /\\(?:begin|end)\{\w+\*?\}|\\text\{[\p{L}\p{N} ,.-]*\}|\\[A-Za-z]+|\\.|\S/gsu;
const PLAIN_CHARACTER = /^[A-Za-z0-9+\-*/=<>()[\]|,.;:!]$/;
/** The ways that producers wrap a source. */
const WRAPPED =
  /^(?:LaTeX formula starts)?\s*(?:\$\$?|\\[([]|\\begin ?\{(?:math|displaymath|equation\*?)\})(.+?)(?:\$\$?|\\[)\]]|\\end ?\{(?:math|displaymath|equation\*?)\})\s*(?:LaTeX formula ends)?$/s;
const MAX_SOURCE_LENGTH = 2000;
const MAX_DEPTH = 32;

/** Its methods throw a SyntaxError for anything outside the accepted subset. */
class SourceParser {
  readonly #tokens: string[];
  #index = 0;

  constructor(source: string) {
    this.#tokens = source.match(TOKEN) ?? [];
  }

  /** Reads through the token `end`, or to the end of the source if `end` is undefined. */
  readList(end: string | undefined, depth: number): string {
    let latex = '';
    let scripts = '';
    for (let token = this.#readToken(); token !== end; token = this.#readToken()) {
      if (token === undefined) throw new SyntaxError(`missing ${end}`);
      const isScript = token === '^' || token === '_' || token === "'";
      if (isScript && (scripts.includes(token === "'" ? '^' : token) || (token === '^' && scripts.includes("'"))))
        throw new SyntaxError('double script');
      if (token === "'" && scripts.startsWith("'") && scripts.endsWith('_')) throw new SyntaxError('double script');
      scripts = isScript ? scripts + token : '';
      const isSeparator = end?.startsWith('\\end') && (token === '&' || token === '\\\\');
      let piece: string;
      if (isSeparator) piece = token === '&' ? ' & ' : ' \\\\ {}';
      else if (isScript) piece = token === "'" ? token : token + this.#readArgument(depth);
      else piece = this.#readAtom(token, depth);
      const needsSpace = (/^[A-Za-z]/.test(piece) && /\\[A-Za-z]+$/.test(latex)) || /(?:[<\]]|\\&)$/.test(latex);
      latex += needsSpace ? ` ${piece}` : piece;
    }
    return latex;
  }

  #readToken(): string | undefined {
    return this.#tokens[this.#index++];
  }

  #readArgument(depth: number): string {
    const token = this.#readToken();
    return token === '{' ? this.#readAtom(token, depth) : `{${this.#readAtom(token, depth)}}`;
  }

  #readDelimiter(): string {
    const token = this.#readToken() ?? '';
    if (!DELIMITERS.has(token)) throw new SyntaxError(`unknown delimiter ${token}`);
    return `${token} `;
  }

  #readAtom(token: string | undefined, outerDepth: number): string {
    const depth = outerDepth + 1;
    if (token === undefined || depth > MAX_DEPTH) throw new SyntaxError('unclosed or too deeply nested group');
    if (token === '{') return `{${this.readList('}', depth)}}`;
    if (PLAIN_CHARACTER.test(token) || PLAIN_COMMANDS.has(token) || token.startsWith('\\text{')) return token;
    if (token === '\\sqrt' && this.#tokens[this.#index] === '[') {
      this.#index++;
      return `\\sqrt[{${this.readList(']', depth)}}]${this.#readArgument(depth)}`;
    }
    if (UNARY_COMMANDS.has(token)) return token + this.#readArgument(depth);
    if (BINARY_COMMANDS.has(token)) return token + this.#readArgument(depth) + this.#readArgument(depth);
    if (token === '\\left')
      return `\\left${this.#readDelimiter()}${this.readList('\\right', depth)}\\right${this.#readDelimiter()}`;
    const end = ENVIRONMENT.test(token) && token.replace('begin', 'end');
    if (end) return `${token} ${this.readList(end, depth)} ${end}`;
    throw new SyntaxError(`unknown token ${token}`);
  }
}

/** The LaTeX of `source`; null if it is a description in words, or uses anything but standard mathematics. */
export function readTexSource(source: string): string | null {
  if (source.length > MAX_SOURCE_LENGTH) return null;
  const body = WRAPPED.exec(source.trim())?.[1] ?? (/\\[A-Za-z]|[_^]\{/.test(source) ? source : '');
  try {
    return new SourceParser(body).readList(undefined, 0).trim() || null;
  } catch (error) {
    if (error instanceof SyntaxError) return null;
    throw error;
  }
}
