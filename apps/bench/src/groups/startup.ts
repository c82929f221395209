import { openMcp, SSH_MCP, sshMcpArguments } from "../clients/mcp";
import { openSsh, SSH_PLAIN, SSH_SHARED } from "../clients/openssh";
import { mcpArguments, onHost, openCli, openLibrary } from "../clients/product";
import { type Ran, run } from "../clients/programs";
import { same } from "../fixtures/checks";
import { hostFiles } from "../fixtures/host-files";
import { SMALL } from "../fixtures/log";
import { contender, OURS } from "../harness/contender";
import { fasterThan, withinTimes } from "../harness/goals";
import { EVERY_ROUND_TRIP, type Group } from "../harness/group";

const NAME = "small.txt";
const FIRST_COMMAND = `${OURS}, a command`;

export const startup: Group = {
  name: "startup",
  roundTrips: EVERY_ROUND_TRIP,
  async run(bench) {
    const [cli, ssh, host] = [openCli(bench), await openSsh(bench), hostFiles(bench)];
    host.write(NAME, SMALL);

    function server(name: string, args: string[], tool: string) {
      async function start() {
        const { client } = await openMcp(bench, args);
        return { client, ...(await client.listTools()) };
      }
      return contender(name, start, async ({ client, tools }) => {
        await client.close();
        same(
          tools.some((each) => each.name === tool),
          true,
        );
      });
    }
    const servers = [
      server(OURS, mcpArguments(bench, "ask"), "remote_read_file"),
      server(SSH_MCP, sshMcpArguments(bench), "run-command"),
    ];
    const options = { roundTrips: [0], budgetMs: 2000 };
    const start = await bench.race("MCP start to tools/list", servers, options);

    function first(
      name: string,
      work: (library: ReturnType<typeof openLibrary>) => Promise<boolean>,
    ) {
      async function connectAndWork() {
        const library = openLibrary(bench);
        return { ...library, worked: await work(library) };
      }
      return contender(name, connectAndWork, async ({ connection, worked }) => {
        await connection.close();
        same(worked, true);
      });
    }
    const connect = await bench.race(
      "First operation",
      [
        first(OURS, async ({ files }) => (await files.readFile(NAME))?.sizeBytes === SMALL.length),
        first(
          FIRST_COMMAND,
          async ({ connection }) => (await connection.exec("true")).exitCode === 0,
        ),
        contender(
          SSH_PLAIN,
          () => ssh.plain("true"),
          ({ stdout }) => same(stdout, ""),
        ),
      ],
      { patienceMs: 1500 },
    );

    const printed = ({ stdout }: Ran) => same(stdout, SMALL);
    const node = () => run(bench, [process.execPath, "-e", ""]);
    const cat = await bench.race(
      "Repeated CLI cat",
      [
        contender(OURS, () => cli.run(["cat", onHost(bench, NAME)]), printed),
        contender(SSH_PLAIN, () => ssh.plain(`cat ${host.path(NAME)}`), printed),
        contender(SSH_SHARED, () => ssh.shared(`cat ${host.path(NAME)}`), printed),
        {
          ...contender("Node, doing nothing", node, ({ stdout }) => same(stdout, "")),
          onlyAt: [0],
        },
      ],
      { patienceMs: 1500 },
    );

    const firstCommand = { ...connect, title: "First command" };
    return [
      withinTimes(start, SSH_MCP, 0.5, { at: 0 }),
      withinTimes(connect, SSH_PLAIN, 1.2),
      withinTimes(firstCommand, SSH_PLAIN, 1.2, { ours: FIRST_COMMAND }),
      fasterThan(cat, SSH_PLAIN, 2),
    ];
  },
};
