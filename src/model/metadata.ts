/** From the Info dictionary, or from the XMP packet where that is silent. */
export interface Metadata {
  title: string | null;
  author: string | null;
  subject: string | null;
  keywords: string | null;
  creator: string | null;
  producer: string | null;
  /** ISO 8601, with the file's own UTC offset when it gives one. */
  created: string | null;
  modified: string | null;
  trapped: boolean | null;
  /** A language tag, such as `en-GB`. */
  language: string | null;
  /** The other entries of the Info dictionary. */
  custom: Record<string, string>;
}

/** What the author allows. All are true in a file that is not encrypted. */
export interface Permissions {
  print: boolean;
  printHighQuality: boolean;
  modify: boolean;
  copy: boolean;
  annotate: boolean;
  fillForms: boolean;
  accessibility: boolean;
  assemble: boolean;
}
