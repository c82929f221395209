import { type Lab, type LabOptions, startLab } from "@champ/test-lab";
import { afterAll, beforeAll } from "vitest";
import { createToolRegistry, HostRegistry } from "../src";

/** One lab and one login for a test file, and a new project folder on it for each test. */
export function useLab(labOptions: LabOptions = {}, hostOptions = {}) {
  let lab: Lab;
  let hosts: HostRegistry;
  beforeAll(async () => {
    lab = await startLab(labOptions);
    hosts = new HostRegistry({
      configFile: lab.target.configFile,
      prompt: async () => lab.secrets.password,
      ...hostOptions,
    });
  });
  afterAll(async () => {
    await hosts?.close();
    await lab?.stop();
  });

  function project(files = {}, settings = {}, options = {}) {
    const root = lab.folder(files);
    const entry = { name: "web", host: lab.target.host, allowed_paths: [root] };
    const configure = (more) => hosts.setEntries([{ ...entry, ...more }]);
    configure(settings);
    const tools = createToolRegistry(hosts, options);
    const asked = [];
    const requestApproval = async (description, preview) => {
      asked.push({ description, preview });
      return true;
    };
    return {
      lab,
      hosts,
      root,
      tools,
      asked,
      configure,
      call: (tool, args = {}, context = {}) =>
        tools.execute(`remote_${tool}`, { host: "web", ...args }, { requestApproval, ...context }),
      prepare: (tool, args = {}) => tools.prepare(`remote_${tool}`, { host: "web", ...args }),
    };
  }
  return project;
}

export const numberedText = (count) =>
  Array.from({ length: count }, (_, index) => `line ${index + 1}\n`).join("");
