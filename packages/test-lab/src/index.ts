export { bundleScript } from "./bundle-script";
export type { Lab, LabOptions, Relay } from "./contract";
export { startLab } from "./lab";
export { available, canRun } from "./requirements";
export { hostMatrix } from "./host-matrix";
