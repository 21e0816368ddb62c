/** What is at a path: one of the constants below, the name of a copy, or a blob of git's. */
export type Version = string;

export const ABSENT = '-';
export const A_FOLDER = '/';
/** A file of which there is no copy. */
export const UNKNOWN = '';
/** The file as it is now. */
export const ON_DISK = 'disk';

export type SignedVersions = Readonly<Record<string, readonly [signature: string, version: Version]>>;

export function hasContent(version: Version): boolean {
  return version !== ABSENT && version !== A_FOLDER && version !== UNKNOWN;
}
