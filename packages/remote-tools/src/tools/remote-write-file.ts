import { type SessionFile, unifiedDiff, type WriteOptions } from "@champ/remote-fs";
import * as z from "zod";
import type { HostAccess } from "../access/host-access";
import { CHANGES } from "../calls/define-tool";
import { defineHostTool } from "../calls/host-tool";
import { destination, expectedHash, filePath, fileText } from "../calls/parameters";
import { codeOf, ToolError } from "../calls/results";
import type { ToolPreview, ToolResult } from "../contract";
import { receipt } from "../files/saved";
import { counted, printedName } from "../text/visible";

const schema = z.strictObject({
  ...destination,
  file_path: filePath,
  content: fileText,
  mode: z
    .string()
    .refine((mode) => /^0?[0-7]{3,4}$/.test(mode), 'must be octal digits, such as "644"')
    .optional()
    .describe('Octal, e.g. "755"; default: unchanged'),
  expected_hash: expectedHash,
});

type Args = z.output<typeof schema>;

const withMode = ({ mode }: Args) => (mode ? `, with mode ${mode}` : "");

function diffFrom(before: string | Uint8Array | null, args: Args): ToolPreview {
  const same = before === null ? "(an empty file)" : "(the content stays the same)";
  return { type: "diff", content: unifiedDiff(args.file_path, before, args.content) || same };
}

function describeChange(old: SessionFile | null, args: Args) {
  const name = printedName(args.file_path);
  if (!old) return { what: `Create ${name}`, before: null };
  if (old.encoding === "text") return { what: `Overwrite ${name}`, before: old.content };
  return old.bytes.includes(0)
    ? { what: `Replace the binary file ${name} (${old.sizeBytes} bytes)`, before: null }
    : { what: `Overwrite ${name}, changing its encoding to UTF-8`, before: old.bytes };
}

const changed = (file: string) =>
  new ToolError(
    "CONFLICT",
    `${printedName(file)} has changed since it was read. Nothing was written. Read it again.`,
  );

async function save(args: Args, host: HostAccess, options: WriteOptions): Promise<ToolResult> {
  const file = await host.open(args.file_path);
  const mode = args.mode === undefined ? undefined : Number.parseInt(args.mode, 8);
  const saved = await host
    .withFiles((files) => files.writeFile(file, args.content, { ...options, mode }))
    .catch((error) => {
      throw options.ifAbsent && codeOf(error) === "EEXIST" ? changed(file) : error;
    });
  const { sizeBytes, hash, atomic } = saved;
  return {
    success: true,
    output: `Wrote ${counted(sizeBytes, "byte")} to ${printedName(file)}${withMode(args)}.${receipt(saved)}`,
    metadata: { path: file, sizeBytes, hash, atomic },
  };
}

export const remoteWriteFile = defineHostTool({
  name: "remote_write_file",
  title: "Write a remote file",
  description:
    "Create or replace a whole file on an SSH host, all or nothing, making parent folders. To change part of a file, use remote_edit_file.",
  schema,
  annotations: { ...CHANGES, idempotentHint: true },
  requiresApproval: true,
  action: (args) =>
    `Write ${printedName(args.file_path)}${withMode(args)}, replacing whatever it holds`,
  preview: (args) => diffFrom(null, args),
  subject: (args) => ({ paths: [args.file_path] }),
  async rehearse(input, host, signal) {
    const args = { ...input, file_path: await host.open(input.file_path) };
    const old = await host.withFiles((files) => files.readFile(args.file_path, { signal }));
    if (args.expected_hash && args.expected_hash !== old?.hash) throw changed(args.file_path);
    const { what, before } = describeChange(old, args);
    const shown = old ? { expectedHash: old.hash } : { ifAbsent: true };
    return {
      action: what + withMode(args),
      preview: diffFrom(before, args),
      run: (context) => save(args, host, { ...shown, signal: context.abortSignal }),
    };
  },
  run: (args, host, context) =>
    save(args, host, { expectedHash: args.expected_hash, signal: context.abortSignal }),
});
