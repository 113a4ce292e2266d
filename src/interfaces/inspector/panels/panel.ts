import type { DocumentSummary, Sheet } from '../analysis/analysis.ts';
import type { OpenFile } from '../open-file.ts';
import type { Links } from '../page/links.ts';
import type { PageView } from '../page/page-view.ts';
import type { Work } from '../work.ts';

/** What the panels of a workspace share. */
export interface PanelContext {
  root: HTMLElement;
  file: OpenFile;
  work: Work;
  links: Links;
  view: PageView;
  /** Undefined until the document has been read. After a correction it is stale until it has been read again. */
  getSummary(): DocumentSummary | undefined;
  goToPage(page: number): void;
  /** Loads the current panel again. */
  refreshPanel(): void;
  /** Downloads `content` under a name that ends in `suffix`, and shows the document's warnings. */
  saveFile(suffix: string, content: Promise<Blob>): Promise<void>;
}

/** A panel's data has arrived. `build` is put off until it is known to be still requested. */
export interface LoadedPanel {
  build(): HTMLElement;
  /** Called once the element is in the document. */
  onShown?(): void;
  /** What the Copy button takes. */
  getText?(): string;
  /** Scroll positions are kept while the page, the tab and this stay the same. */
  key?: string;
}

export interface Panel {
  load(sheet: Sheet): Promise<LoadedPanel> | LoadedPanel;
  /** Ends any drawing or pointing on the page. */
  cancel?(): void;
}
