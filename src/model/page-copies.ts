// A spread gives its result another hidden class than its source, which slows every loop over runs. These keep it.
import type { Glyphs, PageModel, Run, TextStyle } from './page.ts';

export function copyRun(run: Run, changes: Partial<Run>): Run {
  const { first, end, frame, origin, baseline, left, right, slope, size, style, clip, order } = run;
  return Object.assign({ first, end, frame, origin, baseline, left, right, slope, size, style, clip, order }, changes);
}

/** The copy has every optional field. */
export function copyStyle(style: TextStyle, changes?: Partial<TextStyle>): TextStyle {
  const { font, color, alpha, renderMode, mark, layerOff, annotation, confidence } = style;
  const { hasOtherColor, strikethrough, glyph } = style;
  return Object.assign(
    { font, color, alpha, renderMode, mark, layerOff, annotation, confidence, hasOtherColor, strikethrough, glyph },
    changes,
  );
}

export function copyGlyphs({ count, code, start, stop, run, flags, tight }: Glyphs, changes: Partial<Glyphs>): Glyphs {
  return Object.assign({ count, code, start, stop, run, flags, tight }, changes);
}

export function copyPageModel(model: PageModel, changes: Partial<PageModel>): PageModel {
  const copy: PageModel = {
    number: model.number,
    engine: model.engine,
    width: model.width,
    height: model.height,
    rotation: model.rotation,
    transform: model.transform,
    boxes: model.boxes,
    area: model.area,
    glyphs: model.glyphs,
    runs: model.runs,
    paths: model.paths,
    verbs: model.verbs,
    points: model.points,
    images: model.images,
    marks: model.marks,
    markedForms: model.markedForms,
    hasTransparency: model.hasTransparency,
    hasOcrText: model.hasOcrText,
    warnings: model.warnings,
    diagnostics: model.diagnostics,
    tentativeDiagnostics: model.tentativeDiagnostics,
  };
  return Object.assign(copy, changes);
}
