/** `require`, typed for the modules that standalone functions use. */
export interface Load {
  (name: "node:child_process"): typeof import("node:child_process");
  (name: "node:fs"): typeof import("node:fs");
  (name: "node:net"): typeof import("node:net");
  (name: "node:worker_threads"): typeof import("node:worker_threads");
  (name: "ssh2"): typeof import("ssh2");
}

/**
 * CommonJS source that calls `main` in another thread or process. The lab runs both from
 * TypeScript source and inside bundles, so it has no file of its own to point Node at.
 * `main` may use only its arguments and globals: no import or outer variable comes along.
 */
export function standalone<Input>(main: (load: Load, input: Input) => unknown, input: Input) {
  return `(${main})(require, ${JSON.stringify(input)});`;
}
