/** The object with some methods replaced. Spreading or inheriting would lose its private fields. */
export function withMethods<Original extends object>(original: Original, methods: Partial<Original>): Original {
  return new Proxy(original, {
    get(target, key): unknown {
      const value: unknown = Reflect.get(methods, key) ?? Reflect.get(target, key);
      return typeof value === 'function' ? value.bind(target) : value;
    },
  });
}
