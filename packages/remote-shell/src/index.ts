export type * from "./contract/commands";
export type * from "./contract/connection";
export { SshError, type SshErrorCode } from "./contract/errors";
export type * from "./contract/scripts";
