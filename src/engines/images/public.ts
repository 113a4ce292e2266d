export type { ImageFile, ImagePixels } from './data.ts';
export type { PageImage } from './index.ts';
export { ImageSaver } from './saver.ts';
