/** Whether there are `sh`, signals, file modes, links, and any character in a file's name. */
export const POSIX = process.platform !== "win32";
