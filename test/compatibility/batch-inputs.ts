import { addEndlessPage, pdfSaying } from '../support/workloads.ts';

/** The inputs of the stored batch, by path. Each PDF's text is its path. `isFixed` replaces the two that cannot be converted. */
export function createBatchInputs(isFixed: boolean) {
  const createPdf = (path: string) => [path, pdfSaying(path).bytes()];
  const paths = ['in/a.pdf', 'in/a-2.pdf', 'in/b-broken.pdf', 'in/sub/Café.pdf', 'more/a.pdf', 'more/A-2.PDF'];
  return {
    ...Object.fromEntries([...paths, 'more/y-endless.pdf', 'more/z.pdf'].map(createPdf)),
    ...(!isFixed && { 'in/b-broken.pdf': 'not a PDF', 'more/y-endless.pdf': addEndlessPage().bytes() }),
  };
}
