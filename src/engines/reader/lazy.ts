/** Makes a value when it is first needed. */
export function lazy<T>(make: () => T): () => T {
  let created: [T] | undefined;
  return () => {
    created ??= [make()];
    return created[0];
  };
}
