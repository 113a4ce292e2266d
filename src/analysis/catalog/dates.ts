const PDF_DATE = /^(?:D:)?(\d{4})(\d\d)?(\d\d)?(\d\d)?(\d\d)?(\d\d)?(?:(Z)|([+-])(\d\d?)[':]?(\d\d)?|$|[^\d-])/;
const ISO_DATE =
  /^(\d{4})-(\d\d)(?:-(\d\d))?(?:[T ](\d\d):(\d\d)(?::(\d\d)(?:\.\d+)?)?)?(?:(Z)|([+-])(\d\d):?(\d\d)?)?$/;

/** A PDF or XMP date as ISO 8601, or null if it is not one. It has a UTC offset only if the file gives one. */
export function toIsoDate(text: string | null): string | null {
  const trimmed = text?.trim() ?? '';
  const parts = ISO_DATE.exec(trimmed) ?? PDF_DATE.exec(trimmed);
  if (!parts) return null;
  const [
    ,
    year,
    month = '01',
    day = '01',
    hour = '00',
    minute = '00',
    second = '00',
    utc = '',
    sign,
    hours,
    minutes = '00',
  ] = parts;
  const local = `${year}-${month}-${day}T${hour}:${minute}:${second}`;
  const iso = local + (sign ? `${sign}${hours.padStart(2, '0')}:${minutes}` : utc);
  // Date rolls 30 February over into March, so the round trip is the check.
  return !Number.isNaN(Date.parse(iso)) && new Date(`${local}Z`).toISOString().startsWith(local) ? iso : null;
}
