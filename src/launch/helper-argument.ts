/** Starts the launcher as a thread that helps with a large check. */
export const HELPER_ARGUMENT = '(helper thread)';
