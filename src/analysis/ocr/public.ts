export type { GreyImage, OcrEngine, OcrRequest, OcrWord } from '../../model/ocr.ts';
export type { OcrOptions, OcrSetting } from './index.ts';
