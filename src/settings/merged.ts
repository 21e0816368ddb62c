import { type Data, isObject, type Key } from '../model/data.js';
import { Setting } from './setting.js';

/**
 * Merges objects. For each key, the first object that has the key wins; values under the keys in `deep` are merged too.
 * A mistake is still reported at its own place.
 */
export function mergeSettings(
  settings: readonly (Setting | undefined)[],
  deep: readonly Key[] = [],
): Setting | undefined {
  const given = settings.filter((setting) => setting !== undefined);
  // A setting that is not an object is returned as it is, for its reader to refuse.
  return given.length < 2 ? given[0] : (given.find(({ data }) => !isObject(data)) ?? new MergedSetting(given, deep));
}

class MergedSetting extends Setting {
  constructor(
    private readonly parts: readonly Setting[],
    private readonly deep: readonly Key[],
  ) {
    const [{ mistakes, keys, file }] = parts as [Setting];
    super(
      Object.fromEntries(parts.toReversed().flatMap(({ data }) => Object.entries(data as object))),
      mistakes,
      keys,
      file,
    );
  }

  override child(key: Key, data: Data): Setting {
    const all = this.parts.flatMap((part) => part.get(String(key)) ?? []);
    return (this.deep.includes(key) ? mergeSettings(all) : all[0]) ?? super.child(key, data);
  }
}
