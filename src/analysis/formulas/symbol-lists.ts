// The characters that have a LaTeX command, by their role in a formula. Each entry is a character, then its command.

export const SYMBOL_LISTS = {
  relation: String.raw`
    ≡\equiv ≺\prec ≻\succ ∼\sim ⊥\perp ⪯\preceq ⪰\succeq ≃\simeq ∣\mid ≪\ll ≫\gg ≍\asymp ∥\parallel ⋈\bowtie ⌣\smile
    ⊑\sqsubseteq ⊒\sqsupseteq ≐\doteq ⌢\frown ∋\ni ∝\propto ⊢\vdash ⊣\dashv ⟵\longleftarrow ⇐\Leftarrow
    ⟸\Longleftarrow ⟶\longrightarrow ⇒\Rightarrow ⟹\Longrightarrow ↔\leftrightarrow ⟷\longleftrightarrow
    ⇔\Leftrightarrow ⟺\iff ↦\mapsto ⟼\longmapsto ↗\nearrow ↩\hookleftarrow ↪\hookrightarrow ↘\searrow ↼\leftharpoonup
    ⇀\rightharpoonup ↙\swarrow ↽\leftharpoondown ⇁\rightharpoondown ↖\nwarrow ⇌\rightleftharpoons ≮\nless ⪇\lneq
    ≨\lneqq ⋦\lnsim ⪉\lnapprox ⊀\nprec ⋠\npreceq ⋨\precnsim ⪹\precnapprox ≁\nsim ∤\nmid ⊬\nvdash ⊭\nvDash
    ⋪\ntriangleleft ⋬\ntrianglelefteq ⊊\subsetneq ⫋\subsetneqq ≯\ngtr ⪈\gneq ≩\gneqq ⋧\gnsim ⪊\gnapprox ⊁\nsucc
    ⋡\nsucceq ⋩\succnsim ⪺\succnapprox ≆\ncong ∦\nparallel ⊯\nVDash ⋫\ntriangleright ⋭\ntrianglerighteq ⊋\supsetneq
    ⫌\supsetneqq ⊮\nVdash ⪵\precneqq ⪶\succneqq ↚\nleftarrow ↛\nrightarrow ⇍\nLeftarrow ⇏\nRightarrow
    ↮\nleftrightarrow ⇎\nLeftrightarrow ≦\leqq ⩽\leqslant ⪕\eqslantless ≲\lesssim ⪅\lessapprox ≊\approxeq ⋘\lll
    ≶\lessgtr ⋚\lesseqgtr ⪋\lesseqqgtr ≑\Doteq ≓\risingdotseq ≒\fallingdotseq ∽\backsim ⋍\backsimeq ⫅\subseteqq
    ⋐\Subset ⊏\sqsubset ≼\preccurlyeq ⋞\curlyeqprec ≾\precsim ⪷\precapprox ⊲\lhd ⊨\models ⊪\Vvdash ≏\bumpeq ≎\Bumpeq
    ≧\geqq ⩾\geqslant ⪖\eqslantgtr ≳\gtrsim ⪆\gtrapprox ⋙\ggg ≷\gtrless ⋛\gtreqless ⪌\gtreqqless ≖\eqcirc ≗\circeq
    ≜\triangleq ≈\approx ⫆\supseteqq ⋑\Supset ⊐\sqsupset ≽\succcurlyeq ⋟\curlyeqsucc ≿\succsim ⪸\succapprox ⊳\rhd
    ⊩\Vdash ≬\between ⋔\pitchfork ◀\blacktriangleleft ∴\therefore ∍\backepsilon ▶\blacktriangleright ∵\because
    ≂\eqsim ⇢\dashrightarrow ⇠\dashleftarrow ⇇\leftleftarrows ⇆\leftrightarrows ⇚\Lleftarrow ↞\twoheadleftarrow
    ↢\leftarrowtail ↫\looparrowleft ⇋\leftrightharpoons ↶\curvearrowleft ↺\circlearrowleft ↰\Lsh ⇈\upuparrows
    ↿\upharpoonleft ⇃\downharpoonleft ⊶\origof ⊷\imageof ⊸\multimap ↭\leftrightsquigarrow ⇉\rightrightarrows
    ⇄\rightleftarrows ↠\twoheadrightarrow ↣\rightarrowtail ↬\looparrowright ↷\curvearrowright ↻\circlearrowright
    ↱\Rsh ⇊\downdownarrows ↾\upharpoonright ⇂\downharpoonright ⇝\rightsquigarrow ⇛\Rrightarrow ≅\cong ≥\geq
    ←\leftarrow ∈\in ⊂\subset ⊃\supset ⊆\subseteq ⊇\supseteq ⊈\nsubseteq ⊉\nsupseteq ≤\leq →\to ≱\ngeq ≰\nleq
    ↑\uparrow ⇑\Uparrow ↓\downarrow ⇓\Downarrow ↕\updownarrow ⇕\Updownarrow == << >> :: ∶: ≠\neq ∉\notin ∌\not\ni
    ≢\not\equiv ≉\not\approx ⊄\not\subset ⊅\not\supset ≔:= ≕=: ⟂\perp ~\sim`,
  operator: String.raw`
    ∓\mp ⊖\ominus ⊎\uplus ⊓\sqcap ∗* ⊔\sqcup ◯\bigcirc ∙\bullet ≀\wr ⨿\amalg ⊴\unlhd ⊵\unrhd ⋖\lessdot ⋗\gtrdot
    ∔\dotplus ∖\setminus ⋒\Cap ⋓\Cup ⩞\doublebarwedge ⊟\boxminus ⊞\boxplus ⋇\divideontimes ⋉\ltimes ⋊\rtimes
    ⋋\leftthreetimes ⋌\rightthreetimes ⋏\curlywedge ⋎\curlyvee ⊝\circleddash ⊛\circledast ⋅\cdot ⊺\intercal
    ⊠\boxtimes ∘\circ ÷\div ±\pm ×\times ∩\cap ∪\cup ∧\wedge ∨\vee ⊼\barwedge ⊻\veebar ⊙\odot ⊕\oplus ⊗\otimes
    ⊘\oslash ⊚\circledcirc ⊡\boxdot ⋄\diamond ⋆\star ◃\triangleleft ▹\triangleright ++ −- ** ·\cdot ◦\circ •\bullet
    ⧵\setminus \\setminus ▷\triangleright ◁\triangleleft`,
  large: String.raw`
    ∐\coprod ⋁\bigvee ⋀\bigwedge ⨄\biguplus ⋂\bigcap ⋃\bigcup ∫\int ∬\iint ∭\iiint ∏\prod ∑\sum ⨂\bigotimes
    ⨁\bigoplus ⨀\bigodot ∮\oint ∯\oiint ∰\oiiint ⨆\bigsqcup`,
  variable: String.raw`
    ℵ\aleph ℏ\hbar ∇\nabla ℓ\ell ℜ\Re ℑ\Im Ⅎ\Finv ð\eth ℶ\beth ℸ\daleth ℷ\gimel ϝ\digamma ϰ\varkappa ∞\infty Γ\Gamma
    Δ\Delta Θ\Theta Λ\Lambda Ξ\Xi Π\Pi Σ\Sigma Υ\Upsilon Φ\Phi Ψ\Psi Ω\Omega α\alpha β\beta γ\gamma δ\delta ϵ\epsilon
    ζ\zeta η\eta θ\theta ι\iota κ\kappa λ\lambda μ\mu ν\nu ξ\xi ο\omicron π\pi ρ\rho σ\sigma τ\tau υ\upsilon ϕ\phi
    χ\chi ψ\psi ω\omega ε\varepsilon ϑ\vartheta ϖ\varpi ϱ\varrho ς\varsigma φ\varphi ∂\partial ∆\Delta µ\mu ħ\hbar
    ǫ\epsilon ı\imath ȷ\jmath Ω\Omega`,
  ordinary: String.raw`
    ∀\forall ∃\exists ♭\flat ♮\natural ♣\clubsuit ℘\wp ♯\sharp ♢\diamondsuit ♡\heartsuit ♠\spadesuit §\S ¶\P †\dagger
    ‡\ddagger △\triangle ▽\triangledown ◊\lozenge Ⓢ\circledS ®\circledR ∡\measuredangle ∄\nexists ℧\mho ⅁\Game
    ‵\backprime ▲\blacktriangle ▼\blacktriangledown ■\blacksquare ⧫\blacklozenge ★\bigstar ∢\sphericalangle
    ∁\complement ╱\diagup ╲\diagdown □\square ¥\yen ✓\checkmark ∠\angle ′\prime ¬\neg ⊤\top ∅\emptyset √\surd …\ldots
    ⋱\ddots ⋮\vdots °{}^{\circ} £\mathsterling ✠\maltese // !! ″\prime\prime ‴\prime\prime\prime ▪\centerdot ⋯\cdots
    %\% #\# &\& $\$ _\_ ♦\lozenge ⌜\ulcorner ⌝\urcorner ⌞\llcorner ⌟\lrcorner`,
  open: String.raw`
    (( [[ {\{ ⟨\langle 〈\langle ⌊\lfloor ⌈\lceil ⟦\llbracket`,
  close: String.raw`
    )) ]] }\} ⟩\rangle 〉\rangle ⌋\rfloor ⌉\rceil ⟧\rrbracket`,
  bar: String.raw`
    || ‖\| ∥\|`,
  punctuation: ',, ;; ..',
};
