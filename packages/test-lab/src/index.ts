export { bundleScript } from "./bundle-script";
export type { Lab, LabOptions, Relay } from "./contract";
export { hostMatrix } from "./host-matrix";
export { startLab } from "./lab";
export { available, canRun } from "./requirements";
