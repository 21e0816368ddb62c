import { type Data, type DataObject, isObject, type Key } from '../../../model/data.js';
import { Setting } from '../../../settings/setting.js';

/** These are merged key by key. Any other key of a case replaces its default. */
const MERGED: readonly Key[] = ['outcome', 'security', 'benchmark', 'files'];

/** A case as if the suite's `defaults` were written in it. A mistake is still reported where it stands. */
export function withDefaults(own: Setting, defaults: Setting | undefined): Setting {
  return defaults && isObject(own.data) && isObject(defaults.data) ? new Layered(own, defaults, MERGED) : own;
}

class Layered extends Setting {
  constructor(
    private readonly own: Setting,
    private readonly defaults: Setting,
    private readonly merged: readonly Key[],
  ) {
    const hasPrompt = merged.length > 0 && (own.get('prompt') ?? own.get('prompts')) !== undefined;
    const inherited = Object.entries(defaults.data as DataObject).filter(
      ([key]) => !(hasPrompt && /^prompts?$/.test(key)),
    );
    super({ ...Object.fromEntries(inherited), ...(own.data as DataObject) }, own.mistakes, own.keys);
  }

  override child(key: Key, data: Data): Setting {
    const [own, inherited] = [this.own.get(String(key)), this.defaults.get(String(key))];
    const isMerged = this.merged.includes(key) && isObject(own?.data) && isObject(inherited?.data);
    return own && inherited && isMerged
      ? new Layered(own, inherited, [])
      : (own ?? inherited ?? super.child(key, data));
  }
}
