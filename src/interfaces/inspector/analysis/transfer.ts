// Comlink sends a thrown error without its class and code. Both ends import this, so that a PdfError stays one.
import { transferHandlers } from 'comlink';
import { type ErrorCode, getErrorMessage, PdfError } from '../../../model/errors.ts';

interface SerializedError {
  code: ErrorCode | null;
  message: string;
}

const throwHandler = transferHandlers.get('throw');

transferHandlers.set('throw', {
  canHandle: (value): value is unknown => throwHandler?.canHandle(value) === true,
  serialize(thrown): [SerializedError, Transferable[]] {
    const { value } = thrown as { value: unknown };
    return [{ code: value instanceof PdfError ? value.code : null, message: getErrorMessage(value) }, []];
  },
  deserialize(serialized) {
    const { code, message } = serialized as SerializedError;
    throw code ? new PdfError(code, message) : new Error(message);
  },
});
