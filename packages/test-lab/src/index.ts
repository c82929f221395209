export { bundleScript } from "./bundle-script.js";
export type { Lab, LabOptions, Relay } from "./contract.js";
export { startLab } from "./lab.js";
export { available, canRun } from "./requirements.js";
