import type { ToolResult } from "@champ/remote-tools";

export interface Step {
  title: string;
  tool: string;
  args: Record<string, unknown>;
  /** What a working product does here. */
  expected: Pick<ToolResult, "success"> & { asks: boolean; mentions: string };
}

const build = { tool: "remote_terminal_cmd", args: { command: "sh build.sh" } };

export const STEPS: readonly Step[] = [
  {
    title: "Log in and list the project",
    tool: "remote_list_directory",
    args: { directory: "." },
    expected: { success: true, asks: false, mentions: "site.conf" },
  },
  {
    title: "Run its build, which fails",
    ...build,
    expected: { success: false, asks: true, mentions: "Build failed: see build.log" },
  },
  {
    title: "Read the build's output",
    tool: "remote_read_file",
    args: { file_path: "build.log" },
    expected: { success: true, asks: false, mentions: "pages_dir is 'pagse'" },
  },
  {
    title: "Read the config",
    tool: "remote_read_file",
    args: { file_path: "site.conf" },
    expected: { success: true, asks: false, mentions: "pages_dir=pagse" },
  },
  {
    title: "Fix the config",
    tool: "remote_edit_file",
    args: { file_path: "site.conf", edits: [{ old_text: "pagse", new_text: "pages" }] },
    expected: { success: true, asks: true, mentions: "site.conf" },
  },
  {
    title: "Run the build again",
    ...build,
    expected: { success: true, asks: true, mentions: "Built public/index.html" },
  },
];
