/** Tells the launcher to run as a helper thread of a large check. */
export const HELPER_ARGUMENT = '(helper thread)';
