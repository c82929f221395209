import { scriptLibrary } from "@champ/remote-shell";
import attributes from "./scripts/attributes.sh?raw";
import bulk from "./scripts/bulk.sh?raw";
import bulkReplace from "./scripts/bulk-replace.sh?raw";
import describe from "./scripts/describe.sh?raw";
import lines from "./scripts/lines.sh?raw";
import lock from "./scripts/lock.sh?raw";
import read from "./scripts/read.sh?raw";
import resolve from "./scripts/resolve.sh?raw";
import save from "./scripts/save.sh?raw";
import search from "./scripts/search.sh?raw";
import searchGrep from "./scripts/search-grep.sh?raw";
import splice from "./scripts/splice.sh?raw";
import tools from "./scripts/tools.sh?raw";
import tree from "./scripts/tree.sh?raw";

// Each is a script with those that it builds on, so a shell is sent only what it comes to need.
const RESOLVE = [scriptLibrary(resolve)];
const TOOLS = [...RESOLVE, scriptLibrary(tools)];
const LOCK = [...TOOLS, scriptLibrary(lock)];
const ATTRIBUTES = scriptLibrary(attributes);
export const READ = [...TOOLS, scriptLibrary(read)];
export const LINES = [...READ, scriptLibrary(lines)];
export const DESCRIBE = [...TOOLS, scriptLibrary(describe)];
export const SAVE = [...LOCK, ATTRIBUTES, scriptLibrary(save)];
export const SEARCH = [...RESOLVE, scriptLibrary(search), scriptLibrary(searchGrep)];
export const TREE = [...SAVE, scriptLibrary(tree)];
export const BULK = [...TOOLS, ATTRIBUTES, scriptLibrary(bulk), scriptLibrary(bulkReplace)];
export const SPLICE = [...SAVE, scriptLibrary(splice)];
