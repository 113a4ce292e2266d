// The stages of analysis, in order. Each is a function of those before it, and every entry point comes through here.
import { layOutPage } from '../layout/page-layout.ts';
import { type ScoredPage, scorePage } from '../layout/scored-page.ts';
import { findRegions, type PageRegions } from '../regions/index.ts';
import { indexPage } from '../regions/page-index.ts';
import type { TableOptions } from '../tables/index.ts';
import type { PageContent } from '../text/page-content.ts';

export const findPageRegions = (content: PageContent, tableOptions: TableOptions | false): PageRegions =>
  findRegions(indexPage(content.withFormulas()), tableOptions);

/** A page as far as it can be judged alone. `resolveDocument` finishes it. */
export const analyzeRegions = (regions: PageRegions): ScoredPage => scorePage(regions, layOutPage(regions));
