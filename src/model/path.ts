import type { Box, Point } from './box.ts';

export interface PathSegment {
  type: 'move' | 'line' | 'curve' | 'close';
  /** A curve has two control points before its end. */
  points: Point[];
}

export interface Path extends Box {
  paint: 'fill' | 'stroke' | 'fill-stroke';
  segments: PathSegment[];
  /** It is one upright rectangle. */
  rectangle: boolean;
  /** `#rrggbb`, or null when it is not painted that way or is painted with a pattern. */
  fillColor: string | null;
  strokeColor: string | null;
  fillOpacity: number;
  strokeOpacity: number;
  evenOdd: boolean;
  lineWidth: number;
  lineCap: 'butt' | 'round' | 'square';
  lineJoin: 'miter' | 'round' | 'bevel';
  dash: number[];
  dashPhase: number;
  /** The name of its optional-content group. */
  layer: string | null;
  /** Its index in drawing order, among paths and images. */
  order: number;
}
