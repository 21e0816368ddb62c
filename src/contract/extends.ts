import type { CodeCache } from '../cache/code-cache.js';
import { installAdvice, ruleFileFor } from '../files/packages.js';
import { displayPath } from '../files/paths.js';
import { type FileSource, targetKind } from '../files/source.js';
import { show } from '../model/wording.js';
import { ContractError, type Mistake } from '../settings/error.js';
import { SettingsFile } from '../settings/file.js';
import { Setting, type SettingMistake } from '../settings/setting.js';
import { formOf } from './form.js';

/** A contract file, and all the files that it extends. */
export class Layers {
  /** In order of precedence, so the contract's own file comes first. */
  readonly files: SettingsFile[] = [];
  /** Every extended file, whether it could be read or not. */
  readonly extended: string[] = [];
  readonly mistakes: SettingMistake[] = [];
  private readonly parseMistakes: Mistake[] = [];

  constructor(
    file: SettingsFile,
    private readonly source: FileSource,
    private readonly cwd: string,
    private readonly cache?: CodeCache,
  ) {
    this.add([file]);
  }

  topOf({ data, path }: SettingsFile): Setting {
    return new Setting(data, this.mistakes, [], path);
  }

  /** Throws a ContractError with the mistakes of all the files, unless there are none. */
  throwIfMistakes(schemaFiles: readonly string[] = []): void {
    const located = this.files.flatMap((file) => file.locate(this.mistakes.filter((each) => each.file === file.path)));
    const all = [...located, ...this.parseMistakes];
    if (all.length > 0) throw new ContractError(all, undefined, [...this.extended, ...schemaFiles]);
  }

  /** Whether an extended file is missing or does not parse, which would make the names that it defines seem unknown. */
  get isIncomplete(): boolean {
    return this.files.length <= this.extended.length;
  }

  /** Adds the last file of the chain, in which each file extends the next. */
  private add(chain: readonly SettingsFile[]): void {
    const file = chain.at(-1) as SettingsFile;
    const list = formOf(file.data) === 'versioned' ? this.topOf(file).get('extends') : undefined;
    const follow = (setting: Setting): void => this.follow(setting, chain);
    list?.attempt(() => (typeof list.data === 'string' ? follow(list) : list.list('paths of contracts', follow)));
    this.files.unshift(file);
  }

  private follow(setting: Setting, chain: readonly SettingsFile[]): void {
    const text = setting.text('the path of a contract');
    if (/^[a-z][\w+.-]+:\/\//i.test(text))
      setting.refuse('"extends" takes local paths, as checking never uses the network; save the file in the project');
    const path = ruleFileFor(text, setting.file as string, this.source);
    const isSameFile = (other: string): boolean =>
      other === path || this.source.realPath(other) === (this.source.realPath(path) ?? '');
    const first = chain.findIndex((file) => isSameFile(file.path));
    if (first >= 0) {
      const names = [...chain.slice(first), chain[first] as SettingsFile].map(({ name }) => name);
      setting.refuse(`these contracts extend each other in a cycle: ${names.join(' → ')}`);
    }
    if (this.extended.some(isSameFile)) return;
    this.extended.push(path);
    const kind = targetKind(this.source, path);
    if (kind !== 'file')
      setting.refuse(
        `the contract ${show(text, 200)} ${kind === 'folder' ? 'is a folder; name its file' : `does not exist${installAdvice(text)}`}`,
      );
    try {
      this.add([...chain, new SettingsFile(this.source, path, displayPath(this.cwd, path), { cache: this.cache })]);
    } catch (error) {
      if (!(error instanceof ContractError)) throw error;
      this.parseMistakes.push(...error.mistakes);
    }
  }
}
