import { type Data, isObject, type Key } from '../model/data.js';
import { Setting } from './setting.js';

/**
 * Several objects as one. For each key, the first that has it wins; under the keys in `deep`, the objects are merged in
 * turn. A mistake is still reported where it stands.
 */
export function mergeSettings(
  settings: readonly (Setting | undefined)[],
  deep: readonly Key[] = [],
): Setting | undefined {
  const given = settings.filter((setting) => setting !== undefined);
  // One that is no object is handed on, for its reader to refuse.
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
