// Random formulas. Each is a pair of its LaTeX and its Typst source.
const GREEK = {
  alpha: 'alpha',
  beta: 'beta',
  lambda: 'lambda',
  theta: 'theta',
  pi: 'pi',
  Omega: 'Omega',
  Gamma: 'Gamma',
};
const OPERATORS = { '+': '+', '-': '-', '\\times': 'times', '\\cdot': 'dot.op', '\\cup': 'union' };
const RELATIONS = {
  '=': '=',
  '\\leq': '<=',
  '<': '<',
  '\\in': 'in',
  '\\neq': '!=',
  '\\to': '->',
  '\\approx': 'approx',
};
const ACCENTS = { hat: 'hat', tilde: 'tilde', dot: 'dot', overline: 'overline' };
const LARGE_OPERATORS = { sum: 'sum', prod: 'product', int: 'integral', bigcup: 'union.big' };

/** Fills the `#1`, `#2`, ... of a LaTeX and a Typst template with `parts`. */
const fillTemplates = (templates, ...parts) =>
  templates.map((template, syntax) => template.replace(/#(\d)/g, (_, index) => parts[index - 1][syntax]));

export function createFormula(random, isDisplayed) {
  const pickEntry = (table) => random.pick(Object.entries(table));
  const createLetter = () => Array(2).fill(random.pick([...'abcknpxyzAFT']));
  const createNumber = () => Array(2).fill(`${random.integer(1, 12)}`);
  const createSymbol = () => {
    if (random.chance(0.7)) return createLetter();
    const [latex, typst] = pickEntry(GREEK);
    return [`\\${latex} `, typst];
  };
  const createIndex = () => {
    const kind = random.pickKey({ symbol: 3, number: 2, sum: 1 });
    if (kind === 'sum') return fillTemplates(['#1+#2', '#1+#2'], createLetter(), createNumber());
    return kind === 'number' ? createNumber() : createSymbol();
  };
  const createSum = (depth) => {
    let sum = createTerm(depth);
    while (random.chance(0.35))
      sum = fillTemplates(['#1 #2 #3', '#1 #2 #3'], sum, pickEntry(OPERATORS), createTerm(depth));
    return sum;
  };
  const createTerm = (depth) => {
    const inner = () => createSum(depth - 1);
    const leaves = { symbol: 4, superscript: 2, subscript: 2, scripts: 1, accent: 1, alphabet: 1 };
    const branches = { fraction: 3, root: 1.5, name: 1, brackets: 1.5, large: 1.5, limit: 0.5 };
    const arrays = isDisplayed && depth === 2 ? { matrix: 1, cases: 0.5 } : {};
    switch (random.pickKey(depth > 0 ? { ...leaves, ...branches, ...arrays } : leaves)) {
      case 'superscript':
        return fillTemplates(['#1^{#2}', '#1^(#2)'], createSymbol(), createIndex());
      case 'subscript':
        return fillTemplates(['#1_{#2}', '#1_(#2)'], createSymbol(), createIndex());
      case 'scripts':
        return fillTemplates(['#1_{#2}^{#3}', '#1_(#2)^(#3)'], createSymbol(), createIndex(), createIndex());
      case 'accent':
        return fillTemplates(['\\#1{#2}', '#1(#2)'], pickEntry(ACCENTS), createLetter());
      case 'alphabet':
        return random.pick([
          ['\\mathbb{R}', 'bb(R)'],
          ['\\mathcal{L}', 'cal(L)'],
          ['\\mathfrak{g}', 'frak(g)'],
        ]);
      case 'fraction':
        return fillTemplates(['\\frac{#1}{#2}', 'frac(#1, #2)'], inner(), inner());
      case 'root':
        return fillTemplates(
          random.chance(0.8) ? ['\\sqrt{#1}', 'sqrt(#1)'] : ['\\sqrt[3]{#1}', 'root(3, #1)'],
          inner(),
        );
      case 'name':
        return fillTemplates(['\\#1 #2', '#1 #2'], Array(2).fill(random.pick(['sin', 'log', 'exp'])), createSymbol());
      case 'brackets':
        return fillTemplates(
          random.pick([
            ['\\left(#1\\right)', '(#1)'],
            ['\\left[#1\\right]', '[#1]'],
          ]),
          inner(),
        );
      case 'large':
        return fillTemplates(
          ['\\#1_{#2=1}^{#3} #4', '#1_(#2=1)^(#3) #4'],
          pickEntry(LARGE_OPERATORS),
          createLetter(),
          createIndex(),
          createTerm(depth - 1),
        );
      case 'limit':
        return fillTemplates(['\\lim_{#1\\to\\infty} #2', 'lim_(#1 -> oo) #2'], createLetter(), createTerm(depth - 1));
      case 'matrix':
        return fillTemplates(
          ['\\begin{pmatrix}#1&#2\\\\#3&#4\\end{pmatrix}', 'mat(#1, #2; #3, #4)'],
          ...random.repeat(4, 4, () => createTerm(0)),
        );
      case 'cases':
        return fillTemplates(
          ['\\begin{cases}#1&#2>0\\\\#3&#2<0\\end{cases}', 'cases(#1 quad &#2>0, #3 &#2<0)'],
          createTerm(0),
          createLetter(),
          createTerm(0),
        );
      default:
        return createSymbol();
    }
  };
  return fillTemplates(['#1 #2 #3', '#1 #2 #3'], createTerm(0), pickEntry(RELATIONS), createSum(isDisplayed ? 2 : 1));
}
