import type { Command } from "commander";
import { define } from "../program/command";

export function disconnect(program: Command): void {
  const command = program
    .command("disconnect")
    .description("End the login that is kept between runs")
    .argument("<host...>");
  define<[string[]]>(command, {
    examples: ["disconnect web"],
    async run(session, [hosts]) {
      // Only a connection that would keep its login knows where one is kept.
      session.options.persist = 1;
      for (const host of hosts) await session.connections.disconnect(host);
      await session.print({ disconnected: hosts });
      return 0;
    },
  });
}
