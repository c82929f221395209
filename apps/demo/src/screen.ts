import { styleText } from "node:util";
import type { ToolPreview } from "@champ/remote-tools";

type Style = Parameters<typeof styleText>[0];

const colourful = process.stdout.isTTY && process.stdout.hasColors();

export function paint(style: Style, text: string): string {
  return colourful ? styleText(style, text) : text;
}

export function printBlock(text: string, decorate = (line: string) => line) {
  for (const line of text.trimEnd().split("\n")) {
    console.log(`   ${paint("dim", "│")} ${decorate(line)}`.trimEnd());
  }
}

function diffLine(line: string): string {
  if (/^(\+\+\+|---|@@)/.test(line)) return paint("dim", line);
  if (line.startsWith("+")) return paint("green", line);
  return line.startsWith("-") ? paint("red", line) : line;
}

export function printApproval(description: string, { type, content }: ToolPreview) {
  console.log(`   ${paint("yellow", "Approve?")} ${description}`);
  printBlock(content, type === "diff" ? diffLine : (line) => `$ ${line}`);
  console.log(`   ${paint("yellow", "Yes")} ${paint("dim", "(the demo answers for you)")}`);
}
