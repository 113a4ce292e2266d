import type { Span } from '../model/text.ts';
import type { Value } from './delimited.ts';

export const SPAN_COLUMNS = ['page', 'x0', 'top', 'x1', 'bottom', 'size', 'font', 'text'];

/** A row for each span, in the order of `SPAN_COLUMNS`. */
export const spanRows = (page: number, spans: readonly Span[]): Value[][] =>
  spans.map(({ x0, top, x1, bottom, size, font, text }) => [page, x0, top, x1, bottom, size, font, text]);
