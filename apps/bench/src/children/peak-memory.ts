// Loaded with `node --import`, this makes any program report its peak resident memory.
import { existsSync, readFileSync, writeSync } from "node:fs";

const STATUS = "/proc/self/status";

process.on("exit", () => {
  // On Linux, getrusage also counts what the parent held when it forked.
  const kibibytes = existsSync(STATUS)
    ? Number(/VmHWM:\s*(\d+)/.exec(readFileSync(STATUS, "utf8"))?.[1])
    : process.resourceUsage().maxRSS;
  writeSync(2, `${JSON.stringify({ peakBytes: kibibytes * 1024 })}\n`);
});
