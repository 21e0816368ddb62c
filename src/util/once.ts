/** Runs `make` on the first call. Every call gives its result, or throws what it threw. */
export function once<Result>(make: () => Result): () => Result {
  let outcome: { readonly result: Result } | { readonly error: unknown } | undefined;
  return () => {
    try {
      outcome ??= { result: make() };
    } catch (error) {
      outcome = { error };
    }
    if ('error' in outcome) throw outcome.error;
    return outcome.result;
  };
}
