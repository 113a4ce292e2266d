// Tables B.1 and C.1.2 of RFC 3454.
const MAPPED_TO_NOTHING = /\u00ad|\u034f|\u1806|[\u180b-\u180d]|[\u200b-\u200d]|\u2060|[\ufe00-\ufe0f]|\ufeff/g;
const SPACES = /\p{Zs}/gu;
const MAX_PASSWORD_BYTES = 127;

/**
 * The bytes that a typed password may stand for: as typed, then after SASLprep, which revision 6 asks for, and
 * last the empty password, which opens a file that needs none. PDFium tries each in Latin-1 too.
 */
export function listPasswordCandidates(password = ''): Uint8Array[] {
  const prepared = password.replace(MAPPED_TO_NOTHING, '').replace(SPACES, ' ').normalize('NFKC');
  return [...new Set([password, prepared, ''])].map((candidate) =>
    new TextEncoder().encode(candidate).subarray(0, MAX_PASSWORD_BYTES),
  );
}
