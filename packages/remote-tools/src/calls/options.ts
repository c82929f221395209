import type { AuditSink } from "../audit/audit-log";

export interface RemoteToolOptions {
  /** Treats every host as `read_only`. */
  readOnly?: boolean;
  /**
   * `client`: the caller has asked already, as an MCP client does. No call then has an `approval`,
   * and unregistered destinations are refused. Default: `ask`.
   */
  approval?: "ask" | "client";
  /** Default: nothing is recorded. */
  audit?: AuditSink;
}
