import type { PageModel } from '../../model/page.ts';
import type { Engines } from '../selection/index.ts';
import type { Rendering, RenderOptions } from './types.ts';

export type * from './types.ts';

export async function renderPage(engines: Engines, model: PageModel, options: RenderOptions): Promise<Rendering> {
  return (await import('./render.ts')).render(engines, model, options);
}
