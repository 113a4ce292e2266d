// What the glyphs of mathematical fonts mean, where their names are in no glyph list or name other characters.
import { lazy } from '../lazy.ts';
import { decodeGlyphName } from './glyph-names.ts';
import type { SimpleEncoding } from './simple-encoding.ts';

/** Each entry is a glyph name followed by its character: the AMS fonts, txfonts, Math Design and the extension fonts. */
const NAMES =
  'squaredot⊡ squareplus⊞ squaremultiply⊠ squareminus⊟ squaresmallsolid▪ diamondsolid⧫ clockwise↻ anticlockwise↺ ' +
  'harpoonleftright⇋ harpoonrightleft⇌ forces⊩ forcesbar⊪ satisfies⊨ dblarrowheadright↠ dblarrowheadleft↞ ' +
  'dblarrowleft⇇ dblarrowright⇉ dblarrowup⇈ dblarrowdwn⇊ harpoonupright↾ harpoondownright⇂ harpoonupleft↿ ' +
  'harpoondownleft⇃ arrowtailright↣ arrowtailleft↢ arrowparrleftright⇆ arrowparrrightleft⇄ squiggleright⇝ ' +
  'squiggleleftright↭ curlyleft↫ curlyright↬ circleequal≗ followsorequal≿ precedesorequal≾ greaterorapproxeql⪆ ' +
  'lessorapproxeql⪅ multimap⊸ equalsdots≑ defines≜ equalorless⪕ equalorgreater⪖ precedesorcurly≼ followsorcurly≽ ' +
  'lessdblequal≦ greaterdblequal≧ lessorgreater≶ greaterorless≷ equaldotrightleft≓ equaldotleftright≒ squareimage⊏ ' +
  'squareoriginal⊐ trianglerightequal⊵ triangleleftequal⊴ between≬ triangledownsld▼ trianglerightsld▶ ' +
  'triangleleftsld◀ trianglesolid▲ lessequalgreater⋚ greaterlessequal⋛ orunderscore⊻ nand⊼ measuredangle∡ ' +
  'sphericalangle∢ smile⌣ frown⌢ subsetdbl⋐ supersetdbl⋑ uniondbl⋓ intersectiondbl⋒ uprise⋏ downfall⋎ ' +
  'subsetdblequal⫅ supersetdblequal⫆ rightanglenw⌜ rightanglene⌝ rightanglesw⌞ rightanglese⌟ fork⋔ dotplus∔ ' +
  'revsimilar∽ complement∁ intercal⊺ circlering⊚ circleasterisk⊛ notlessequal≰ notgreaterequal≱ notgreater≯ ' +
  'notprecedes⊀ notfollows⊁ lessnotequal⪇ greaternotequal⪈ notsimilar≁ notapproxequal≇ upslope╱ downslope╲ ' +
  'subsetnoteql⊊ supersetnoteql⊋ notsubsetoreql⊊ notsupersetoreql⊋ subsetornotdbleql⫋ supersetornotdbleql⫌ ' +
  'notsubseteql⊈ notsuperseteql⊉ notparallel∦ notbar∤ notshortbar∤ notturnstile⊬ notforces⊮ notsatisfies⊭ ' +
  'notarrowleft↚ notarrowright↛ notdblarrowleft⇍ notdblarrowright⇏ notdblarrowboth⇎ notarrowboth↮ notexistential∄ ' +
  'equalorsimilar≂ bethℶ gimelℷ dalethℸ lessdot⋖ greaterdot⋗ multicloseleft⋉ multicloseright⋊ barshort∣ ' +
  'parallelshort∥ integerdivide∖ approxorequal≊ archleftdown↶ archrightdown↷ Digammaϝ nequal≠ nelement∉ nowner∌ ' +
  'simequal≅ doteq≐ nequivalence≢ nsimilar≁ napproxequal≉ npropersubset⊄ npropersuperset⊅ nparallel∦ colonequal≔ ' +
  'equalcolon≕ hbarℏ mapstochar↦ radicallow√ angleleft⟨ angleright⟩ shortrightarrow→ barex∣ bardblex∥ radicalbt√ ' +
  'radicalvertex√ radicaltp√ bracehtipdownleft╭ bracehtipdownright╮ bracehtipupleft╰ bracehtipupright╯ iinteg∬ ' +
  'iiinteg∭ dblcontinteg∯ dblbracketleft⟦ dblbracketright⟧ llbracket⟦ rrbracket⟧';

/** The mathabx fonts name their glyphs after the Cork encoding. Each entry is that character, then the real one. */
const MATHABX: Record<string, string> = {
  a:
    '`+ ´− ˆ× ˜÷ ¨⋅ ˝∘ ˚∗ ˘± ¯∓ ‹⋆ “= ”≡ „∼ «≈ »≃ –≅ —≍ ‰≠ ı≢ !≪ "≫ $⊢ %⊣ (⊨ 1′ 2″ 3‴ 8∞ 9∝ :† @∀ A∁ B∂ D∃ E∄ H∅ J⊤ ' +
    'K⊥ P∈ Q∋ R∉ X∩ Y∪ Z⊎ [⊓ \\⊔ ^∧ _∨ ‘⊕ a⊖ b⊗ d⊙ p( q) r[ s] t{ u} v⟦ w⟧ x⟨ y⟩ z\\ {/ }‖ ~⫴ Ă⊂ Ą⊃ Ď⊆ Ě⊇ Ĺ⊊ ă< ą> ď≤ ' +
    'ě≥ À≲ Á≳ Ð← Ñ→ Ò↑ Ó↓ Ø↔ Þ↦ ã↪ á⇀ ð⇐ ñ⇒ ô⇔ ù= ?√ ␣¬ ∇∇',
  x:
    '`( ˘) ´( ¯) ˆ( ˙) ˜( ¸) “[ ‰] ”[ ı] „[ ȷ] «[ ff] ␣{ (} !{ )} "{ *} #{ +} @⟨ D⟩ A⟨ E⟩ B⟨ F⟩ C⟨ G⟩ ˇ∣ ›∥ ¨⎛ ˛⎞ ˚⎜ ‹⎟ ' +
    "˝⎝ ‚⎠ »⎡ fi⎤ —⎢ ffi⎥ –⎣ fl⎦ $⎧ ,⎫ &⎨ .⎬ %⎩ -⎭ '⎪ ’⎪ /⎪ a√ b√ c√ d√ e√ f√ g√ pˆ xˆ {ˆ r˜ Ă˜ Č˜ qˇ s¯ ř∑ ÿ∑ ś∏ ź∏ " +
    'š∐ ž∐ ş∫ ż∫ ť∬ ĳ∬ ű∮ ¿∮ Ş⋂ č⋂ Ť⋃ ď⋃ Ů⨆ ğ⨆ Ź⋀ ľ⋀ Ž⋁ ł⋁ À⨁ à⨁ Â⨂ â⨂ L/ M/ N/',
};

/** Names that mean something else in other fonts. */
const AMS_TEXTS: Record<string, string> = { kappa: 'ϰ', muchless: '⋘', muchgreater: '⋙', diamond: '◊' };

const parseEntries = (list: string): Map<string, string> =>
  new Map(list.split(' ').map((entry) => [entry.slice(0, -1), entry.slice(-1)]));

const getTextsByName = lazy(() => parseEntries(NAMES));
const getMathabxTexts = lazy(() => ({ a: parseEntries(MATHABX.a), x: parseEntries(MATHABX.x) }));

const SIZE_SUFFIX = /(?:[bB]igg?|wide|text|display)\d*$/;
const ALPHABET_NAME = /^([A-Za-z])(?:cal|bbb|frak|scr)$|^bb([A-Za-z])$|^([a-z])1$/;

/** The text of `code` in the mathematical font `fontName`; empty if the usual rules apply. */
export function decodeMathGlyph(code: number, encoding: SimpleEncoding, fontName: string): string {
  const family = /^TeX-math([ax])/.exec(fontName)?.[1] as 'a' | 'x' | undefined;
  if (family) return getMathabxTexts()[family].get(encoding.getText(code).replace(/[ﬀ-ﬄ]/, normalizeLigature)) ?? '';
  const glyphName = encoding.findGlyphName(code);
  const own = fontName.startsWith('MS') ? AMS_TEXTS[glyphName] : undefined;
  if (typeof own === 'string') return own;
  // Math Design names the two forms of epsilon the other way round.
  if (fontName.startsWith('MathDesign') && /^epsilon1?$/.test(glyphName)) return glyphName === 'epsilon' ? 'ϵ' : 'ε';
  const letter = ALPHABET_NAME.exec(glyphName);
  if (letter) return letter[1] ?? letter[2] ?? letter[3];
  const stem = glyphName.replace(SIZE_SUFFIX, '');
  return getTextsByName().get(stem) ?? (stem !== glyphName && /\d$/.test(glyphName) ? decodeGlyphName(stem) : '');
}

const normalizeLigature = (ligature: string): string => ligature.normalize('NFKC');
