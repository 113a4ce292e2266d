import { getType, isBox } from '../../engines/reader/annotations/field-entries.ts';
import { lazy } from '../../engines/reader/lazy.ts';
import type { PdfFile } from '../../engines/reader/syntax/file.ts';
import type { Engines } from '../../engines/selection/index.ts';
import type { Annotation, Attachment, Link, PageLink } from '../../model/annotation.ts';
import type { Box } from '../../model/box.ts';
import { PdfError } from '../../model/errors.ts';
import type { Field, FormType } from '../../model/field.ts';
import type { TaggedFormula } from '../../model/formula.ts';
import type { Metadata, Permissions } from '../../model/metadata.ts';
import type { FlatOutlineEntry, OutlineEntry } from '../../model/outline.ts';
import type { PageModel } from '../../model/page.ts';
import type { MarkedContent } from '../../model/structure.ts';
import type { PageContent } from '../text/page-content.ts';
import { AcroForm, type PlacedWidget } from './acroform.ts';
import { findStrikeOutAreas, getAnnotationDicts, readAnnotations, readLinks, readUriLinks } from './annotations.ts';
import { readMarkedContent } from './marked-content.ts';
import { readMetadata, readPermissions, readVersion } from './metadata.ts';
import { nestOutline, readFlatOutline } from './outline.ts';
import { createPageLabeller } from './page-labels.ts';
import { Structure } from './structure/structure.ts';
import { type Tag, TagTree } from './structure/tag-tree.ts';
import { Targets } from './targets.ts';
import { createEmptyModel, getFormType, isPlaceholder, withXfaFields } from './xfa-form.ts';

/** What a document says about itself, beyond what its pages draw. Nothing is read until it is asked for. */
export class Catalog {
  readonly #engines: Engines;
  readonly #metadata = lazy(() => readMetadata(this.#file));
  readonly #labeller = lazy(() => createPageLabeller(this.#file));
  readonly #targets = lazy(() => new Targets(this.#file));
  readonly #flatOutline = lazy(() => readFlatOutline(this.#file, this.#targets()));
  readonly #acroForm = lazy(() => new AcroForm(this.#file));
  readonly #tagTree = lazy(() => {
    const root = this.#file.catalog.dict('StructTreeRoot');
    return root && new TagTree(this.#file, root);
  });

  constructor(engines: Engines) {
    this.#engines = engines;
  }

  get #file(): PdfFile {
    return this.#engines.file;
  }

  get metadata(): Metadata {
    return this.#metadata();
  }

  get version(): string {
    return readVersion(this.#file);
  }

  get permissions(): Permissions {
    return readPermissions(this.#engines.encryption);
  }

  get formType(): FormType {
    return getFormType(this.#file);
  }

  /** Whether its content is its embedded files, and its own pages only a cover. */
  get isPortfolio(): boolean {
    return this.#file.catalog.dict('Collection') !== null;
  }

  pageLabel(page: number): string | null {
    return this.#labeller()(page);
  }

  outline(): OutlineEntry[] {
    return nestOutline(this.flatOutline(), this.#file.budget);
  }

  flatOutline(): FlatOutlineEntry[] {
    return this.#flatOutline();
  }

  /** `checkOpen` runs before an attachment's bytes are read. */
  async attachments(checkOpen: () => void = () => {}): Promise<Attachment[]> {
    const { readAttachments } = await import('./attachments.ts');
    return readAttachments(this.#file, (stream) => {
      checkOpen();
      return stream.decoded();
    });
  }

  /** Every field, XFA included, without printed labels. */
  async fields(): Promise<Field[]> {
    const { formType } = this;
    const { fields } = this.#acroForm();
    return formType.startsWith('xfa') ? withXfaFields(this.#file, formType, fields) : fields;
  }

  widgets(page: number): PlacedWidget[] {
    return getAnnotationDicts(this.#file, page, 'Widget').length > 0 ? this.#acroForm().widgets(page) : [];
  }

  /** The visible checkboxes and radio buttons. A page with other fields, such as a signature, costs nothing. */
  checkboxWidgets(page: number): PlacedWidget[] {
    if (!getAnnotationDicts(this.#file, page, 'Widget').some((dict) => isBox(getType(dict)))) return [];
    return this.widgets(page).filter(({ widget }) => widget.checked !== null && !widget.hidden);
  }

  /** The page itself, or an empty one with a warning if it is the "Please wait" notice of an XFA form. */
  withoutPlaceholder(model: PageModel): PageModel {
    return isPlaceholder(this.#file, this.formType, model) ? createEmptyModel(model) : model;
  }

  /** For analysis: the top elements with content on the page, or null when there are no tags to use. */
  tags(page: PageModel): Tag[] | null {
    try {
      return this.#tagTree()?.roots(page) ?? null;
    } catch (error) {
      // Tags are only evidence, so a tree that is too deep must not cost the page its text.
      if (error instanceof PdfError && error.code === 'LIMIT_EXCEEDED') return null;
      throw error;
    }
  }

  /** For analysis: only the links that lead to a URI. */
  uriLinks(page: number): Link[] {
    return readUriLinks(this.#file, page);
  }

  /** The formulas of `page` that carry their source. */
  async findTaggedFormulas(page: PageModel): Promise<TaggedFormula[]> {
    if (!page.marks.some(({ id }) => id !== null)) return [];
    return (await import('./structure/tagged-formulas.ts')).findTaggedFormulas(this.tags(page) ?? [], page);
  }

  /** For analysis, after `model` was drawn. */
  findStrikeOutAreas(model: PageModel): Box[] {
    return findStrikeOutAreas(this.#file, model.number, model.transform);
  }

  links(content: PageContent): PageLink[] {
    return readLinks(this.#file, this.#targets(), content);
  }

  annotations(content: PageContent): Annotation[] {
    return readAnnotations(this.#file, content);
  }

  structure(content: PageContent): Structure | null {
    const tree = this.#tagTree();
    return tree && new Structure(tree.roots(content.model), content, this.metadata.language);
  }

  markedContent(content: PageContent): MarkedContent[] {
    return readMarkedContent(content);
  }
}
