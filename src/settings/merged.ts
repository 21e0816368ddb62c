import { type Data, isObject, type Key, memberOf } from '../model/data.js';
import { Setting } from './setting.js';

/** The same setting in several files, as one object. For each key, the first that has it wins. */
export function mergeSettings(settings: readonly (Setting | undefined)[]): Setting | undefined {
  const given = settings.filter((setting) => setting !== undefined);
  // One that is no object is handed on, for its reader to refuse.
  return given.length < 2 ? given[0] : (given.find(({ data }) => !isObject(data)) ?? new MergedSetting(given));
}

class MergedSetting extends Setting {
  constructor(private readonly parts: readonly Setting[]) {
    const [{ mistakes, keys, file }] = parts as [Setting];
    super(
      Object.fromEntries(parts.toReversed().flatMap(({ data }) => Object.entries(data as object))),
      mistakes,
      keys,
      file,
    );
  }

  override child(key: Key, data: Data): Setting {
    return (
      this.parts.find((part) => memberOf(part.data, key) !== undefined)?.child(key, data) ?? super.child(key, data)
    );
  }
}
