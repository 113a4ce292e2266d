export type { Annotation, Attachment, PageLink, PlainValue, Target } from '../../model/annotation.ts';
export type { Metadata, Permissions } from '../../model/metadata.ts';
export type { FlatOutlineEntry, OutlineEntry } from '../../model/outline.ts';
export type { MarkedContent, StructureCell, StructureNode, StructureTable } from '../../model/structure.ts';
export type { Structure } from './structure/structure.ts';
