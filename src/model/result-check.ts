import { PdfError } from './errors.ts';
import { checkList } from './option-checks.ts';
import { FORMAT_VERSION, type Result } from './result.ts';

export function checkResult(result: Result): void {
  const version: unknown = result?.formatVersion;
  if (version !== FORMAT_VERSION) {
    throw new PdfError(
      'BAD_OPTION',
      version === undefined
        ? 'result must be what `await extract(...)` gives; this has no formatVersion'
        : `result has formatVersion ${JSON.stringify(version)}, and this pdfquarry reads only ${FORMAT_VERSION}`,
    );
  }
  checkList('result.pages', result.pages);
  checkList('result.tables', result.tables);
}
