// Word lists for synthetic text. `links` are prepositions and conjunctions.
const split = (text) => text.trim().split(/\s+/);
const splitPhrases = (text) => text.trim().split(/\s*\|\s*/);

export const LANGUAGES = {
  en: {
    nouns: split(`survey harbour network estimate transport maintenance infrastructure analysis sediment committee
      equipment workflow measurement population reservoir temperature investment agreement schedule water energy policy
      market budget method sample field model data age sex size rate cost time type year area group score value error
      loss gain risk dose mass unit test task item plan fee tax debt cash income revenue assets liabilities equity
      shares interest expenses goodwill inventories receivables depreciation amortization operations activities
      patients treatment control baseline outcome diagnosis pressure protein species region country sector employment
      education students households accuracy precision recall latency throughput parameters layer encoder dataset
      training function variable coefficient frequency density volume length weight index ratio level status category
      description requirements procedure service product customer supplier contract payment account license module
      interface configuration assessment compliance responsibility implementation characteristics administration
      concentration distribution classification emissions production consumption capacity benefits compensation
      securities obligations impairment adjustments provision lease property technology quality safety use end set`),
    adjectives: split(`regional quarterly efficient difficult official local annual public recent several further
      long-term well-known cost-effective net gross other current deferred accrued basic diluted operating financial
      foreign average mean median high low new old large small primary secondary clinical relative maximum minimum
      initial final general administrative non-current short-term comprehensive environmental international social
      technical standard random linear adjusted estimated expected available additional rural urban daily raw full
      pre-trained independent significant commercial intangible outstanding previous specific active key main`),
    verbs: split(`is are was were has have requires supports follows remains includes shows reduced observed reported
      increased provides describes uses affects exceeds represents depends indicates contains allows may can should`),
    links: split('of of of and and in in for for to to with on by from at or per under between after during without'),
    articles: split('the the the the a this each all its our these'),
    labels: splitPhrases('Table | Figure | Total | Source | Note | Page | Year Ended December 31, | in millions'),
  },
  fr: {
    nouns: split(`société exercice résultat trésorerie activités capitaux impôts charges produits marché réseau coût
      développement rapport conseil risque valeur période montant dette actifs passifs filiale énergie qualité taux
      investissement amortissement rémunération entreprise données prix année région eau`),
    adjectives: split('net brut annuel financier consolidé courant différé général autre nouveau moyen propre'),
    verbs: split('est sont a ont comprend représente permet présente reste augmente doit peut'),
    links: split('de de du des et à en pour sur par dans avec'),
    articles: split('le la les un une ce cette'),
    labels: splitPhrases(
      'Tableau | Figure | Total | Source | Note | Page | Exercice clos le 31 décembre | en millions',
    ),
  },
  de: {
    nouns: split(`Gesellschaft Geschäftsjahr Umsatzerlöse Ergebnis Verbindlichkeiten Rückstellungen Eigenkapital Markt
      Vermögenswerte Aufwendungen Erträge Steuern Konzern Vorstand Bericht Risiko Wert Betrag Menge Preis Leistung Jahr
      Entwicklung Abschreibungen Mitarbeiter Lieferung Größe Anteil Zahl Kosten Zinsen Forderungen`),
    adjectives: split('sonstige kurzfristige langfristige betriebliche neue hohe jährliche gesamte übrige latente'),
    verbs: split('ist sind wird werden hat haben enthält zeigt beträgt bleibt kann soll'),
    links: split('und und in für von mit aus auf zu nach bei über'),
    articles: split('der die das den eine ein diese'),
    labels: splitPhrases('Tabelle | Abbildung | Summe | Quelle | Anhang | Seite | Geschäftsjahr zum 31.12. | in Mio.'),
  },
  ja: {
    nouns: split(`調査 結果 地域 交通 計画 予算 環境 技術 報告 管理 設備 市場 需要 年度 事業 データ システム サービス
      エネルギー 売上高 営業利益 資産 負債 株式 資本金 引当金 有価証券 当期純利益 区分 金額 会社 取締役 費用`),
    adjectives: split('新しい 重要な 連結 その他の 流動 固定 長期 主な'),
    verbs: split('増加した 実施する 検討し 示している であります しております'),
    links: split('の の は を に が で と から について および'),
    labels: splitPhrases('表 | 図 | 合計 | 出典 | 注 | 頁 | 当連結会計年度 | 単位：百万円'),
    punctuation: ['', '、', '。'],
  },
  zh: {
    nouns: split(`公司 项目 资产 负债 收入 成本 费用 利润 现金 投资 股东 市场 技术 产品 管理 风险 金额 余额 比例 期末
      应收账款 固定资产 职工薪酬 所得税 董事会 报告期 研发 销售 政策 情况`),
    adjectives: split('其他 主要 长期 本期 上期 合并 流动 重大'),
    verbs: split('是 为 增加 减少 包括 确认 进行 采用'),
    links: split('的 的 和 及 在 对 与 于'),
    labels: splitPhrases('表 | 图 | 合计 | 来源 | 附注 | 页 | 本期发生额 | 单位：元'),
    punctuation: ['', '，', '。'],
  },
  ar: {
    nouns: split(`تقرير السنة المدينة الطاقة المياه الحكومة المشروع النتائج الدراسة الاقتصاد التعليم الصحة النقل الشركة
      السوق الاستثمار البرنامج الخدمات الإنتاج الأصول القيمة عدد نسبة`),
    adjectives: split('العام الجديد الكبير المحلي الدولية السنوي'),
    verbs: split('كان يمثل يشمل بلغ تم يوضح'),
    links: split('في من على إلى عن مع بعد خلال'),
    labels: splitPhrases('جدول | شكل | المجموع | المصدر | إيضاح | صفحة | السنة المنتهية | بالملايين'),
    punctuation: [' ', '،', '.'],
    isRightToLeft: true,
  },
  he: {
    nouns: split('חברה שנה דוח נכסים הכנסות הוצאות רווח שוק מים אנרגיה ממשלה תוצאות מחקר חינוך בריאות השקעה ערך מספר'),
    adjectives: split('חדש גדול מקומי שנתי כללי אחר'),
    verbs: split('היה כולל מציג נמצא עומד מהווה'),
    links: split('של על עם את בין לפי אחרי'),
    labels: splitPhrases('טבלה | איור | סך הכל | מקור | ביאור | עמוד | לשנה שהסתיימה | במיליונים'),
    isRightToLeft: true,
  },
};

export const SYLLABLES = split(
  'al an ar ber bro ca con da del en fer gan ha in ka ko la li lo ma mer mi na nor o pe ra ri ro sa son sta ta ter to van wei xu ya zen',
);
export const UNITS = split('% % kg mm ms s mg/L years n °C GB km m/s USD € dB ppm days');
export const MONTHS = split('January February March April May June July August September October November December');
export const METRICS = split(
  'Mean SD n % N Min Max SE OR p P F1 Acc. AUC Avg. R@1 mAP β t df No. Rate Yes No Male Female Low High',
);
export const SHORT_VALUES = [
  'Yes|No',
  'Y|N',
  '✓|×',
  '✓|',
  'X|',
  '•|',
  'Low|Medium|High',
  '+|−|++',
  'M|F',
  'A|B|C|D',
  'None|Required|Optional|Not applicable',
].map((text) => text.split('|'));
export const FRONT_MATTER_HEADINGS = splitPhrases(
  'Introduction | Methods | Results | Discussion | Conclusion | Overview | Background | Summary | Related Work',
);
