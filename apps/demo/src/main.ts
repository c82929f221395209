import { createToolRegistry, HostRegistry, type ToolRegistry } from "@champ/remote-tools";
import { startLab } from "@champ/test-lab";
import { PROJECT } from "./project";
import { paint, printApproval, printBlock } from "./screen";
import { STEPS, type Step } from "./steps";

const HOST = "demo";
const ROUND_TRIP_MS = 40;

async function perform(tools: ToolRegistry, { title, tool, args, expected }: Step, number: number) {
  console.log(`\n${paint("bold", `${number}. ${title}`)}`);
  console.log(`   ${paint("cyan", tool)} ${paint("dim", JSON.stringify(args))}`);
  let asked = false;
  const start = performance.now();
  const { success, output } = await tools.execute(
    tool,
    { host: HOST, ...args },
    {
      async requestApproval(description, preview) {
        asked = true;
        printApproval(description, preview);
        return true;
      },
    },
  );
  const took = `${Math.round(performance.now() - start)} ms`;
  printBlock(output);
  console.log(`   ${success ? paint("green", "Done") : paint("red", "Failed")} in ${took}`);
  if (
    success !== expected.success ||
    asked !== expected.asks ||
    !output.includes(expected.mentions)
  ) {
    throw new Error(`Step ${number} went wrong. Expected: ${JSON.stringify(expected)}`);
  }
}

async function demonstrate() {
  const lab = await startLab({ roundTripMs: ROUND_TRIP_MS });
  const { host, configFile } = lab.target;
  const hosts = new HostRegistry({
    entries: [{ name: HOST, host, ssh_config: configFile, allowed_paths: [lab.folder(PROJECT)] }],
  });
  try {
    console.log(`\n${paint("bold", "Champ Remote")}: an agent's tools mend a build over SSH.`);
    console.log(
      `The host is a throwaway server on this machine, ${lab.username}@127.0.0.1:${lab.port}.`,
    );
    console.log(`Its link is slowed to a ${ROUND_TRIP_MS} ms round trip, like a distant server's.`);
    const tools = createToolRegistry(hosts);
    for (const [index, step] of STEPS.entries()) await perform(tools, step, index + 1);
  } finally {
    await hosts.close();
    await lab.stop();
  }
  console.log(`
The throwaway host is gone. Now try your own, where HOST is anything that ssh reaches:

  ${paint("bold", "node apps/cli/dist/main.js exec HOST -- uname -a")}

Or give an MCP client these tools for one folder there:

  ${paint("bold", "node apps/cli/dist/main.js mcp HOST:PATH")}
`);
}

try {
  await demonstrate();
} catch (error) {
  console.error(`\nThe demo stopped. ${error instanceof Error ? error.message : error}`);
  process.exitCode = 1;
}
