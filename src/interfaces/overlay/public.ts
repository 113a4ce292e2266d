export { type Annotated, type AnnotateOptions, annotate } from './annotate.ts';
export { LAYERS, type Layer, type Shape, type ShapeOptions, shapesOf } from './shapes.ts';
