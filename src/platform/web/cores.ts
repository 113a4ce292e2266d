/** The cores that the library can put to work. */
export const getCoreCount = (): number => 1;
