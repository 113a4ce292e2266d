import type { Box } from './box.ts';

/** A PDF object as JSON. Names and strings both become strings. */
export type PlainValue = string | number | boolean | null | PlainValue[] | { [key: string]: PlainValue };

/** Where a link or a bookmark leads. */
export interface Target {
  uri: string | null;
  /** A page of this document. */
  page: number | null;
  /** Where on that page, when it says. */
  top: number | null;
}

/** Its box is where it is on its own page. */
export interface Link extends Box {
  uri: string | null;
  /** The page of this document that it leads to. */
  page: number | null;
}

export interface PageLink extends Link {
  /** The text under it. */
  text: string;
  /** Where on `page` it leads, when it says. */
  targetTop: number | null;
  /** Another file that it opens. */
  file: string | null;
}

export interface Annotation extends Box {
  /** The PDF's own name: Highlight, Text, FreeText, Link, Widget, ... */
  subtype: string;
  contents: string | null;
  author: string | null;
  /** ISO 8601. */
  modified: string | null;
  /** `#rrggbb`. */
  color: string | null;
  hidden: boolean;
  /** The areas that a highlight, underline, strike-out or link covers. */
  quads: Box[];
  /** The page's text in those areas. Null for other subtypes. */
  text: string | null;
  /** The index, among the page's annotations, of the one that it answers. */
  replyTo: number | null;
  /** Every key of its dictionary, apart from streams and pointers to pages, fields and other annotations. */
  entries: Record<string, PlainValue>;
}

export interface Attachment {
  /** As the file gives it. It may hold `../`, so it is not safe to use as a path. */
  name: string;
  description: string | null;
  mimeType: string | null;
  /** ISO 8601. */
  created: string | null;
  modified: string | null;
  /** Bytes, as the file states them. */
  size: number | null;
  /** The page of the annotation that holds it, or null when the document does. */
  page: number | null;
  /** Reads the file. The document must still be open. */
  bytes(): Promise<Uint8Array>;
}
