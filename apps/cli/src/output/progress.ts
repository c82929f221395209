import { size } from "./format";
import { stderr } from "./streams";

const WIDTH = 24;
const CLEAR_LINE = "\r\x1b[K";

export interface Amount {
  files: number;
  bytes: number;
}

/** Draws `done` against `total` on a terminal until the returned function is called. */
export function showProgress(done: Readonly<Amount>, total: Readonly<Amount>): () => void {
  if (!stderr.isTerminal) return () => {};
  const start = performance.now();
  const timer = setInterval(() => {
    // Before there is anything to count, a login prompt may be on this line.
    if (total.files + done.files + done.bytes === 0) return;
    const rate = size(Math.round((done.bytes * 1000) / (performance.now() - start)));
    const line = `${bar(done, total)}  ${size(done.bytes)}  ${rate}/s`;
    void stderr.write(CLEAR_LINE + line.slice(0, (process.stderr.columns || 80) - 1));
  }, 100);
  return () => {
    clearInterval(timer);
    void stderr.write(CLEAR_LINE);
  };
}

function bar(done: Amount, total: Amount): string {
  const part = Math.min(1, (done.bytes + done.files) / (total.bytes + total.files || 1));
  const filled = "#".repeat(Math.round(part * WIDTH)).padEnd(WIDTH, "-");
  // A tree that arrives as one archive has been weighed, but not counted.
  const files =
    total.files >= done.files && total.files > 0 ? `${done.files}/${total.files}` : done.files;
  return `[${filled}] ${Math.floor(part * 100)}%  ${files} files`;
}
