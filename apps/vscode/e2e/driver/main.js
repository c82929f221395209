const { connect } = require("node:net");
const { createInterface } = require("node:readline");
const vscode = require("vscode");

exports.activate = () => {
  const socket = connect(process.env.CHAMP_E2E_SOCKET);
  createInterface({ input: socket }).on("line", async (line) => {
    const { id, source, args } = JSON.parse(line);
    const reply = (outcome) => socket.write(`${JSON.stringify({ id, ...outcome })}\n`);
    try {
      reply({ value: await new Function(`return ${source}`)()(vscode, ...args) });
    } catch (error) {
      reply({ error: { message: error.message, code: error.code } });
    }
  });
};
