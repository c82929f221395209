import { randomUUID } from "node:crypto";
import { posix } from "node:path";

const NO_NAME = process.platform === "win32" ? /^$|[/\\:\0]|[. ]$/ : /^\.{0,2}$|[/\0]/;

/** Whether it can only mean one entry of a folder, on this machine too. */
export const isFileName = (name: string) => !NO_NAME.test(name);

/** Archives carry names as UTF-8, and know nothing of the filesystem's own locks and temporaries. */
export const suitsArchive = (text: string) => !/\ufffd|(^|\/)\.champ-/.test(text);

/** As with cp, set-id bits are dropped: the copy has another owner. */
export const copiedMode = (mode: number) => mode & 0o1777;

/** A temporary name beside the path, which listings do not show. */
export const stageFor = (path: string) => posix.join(path, `../.champ-tmp.${randomUUID()}`);
