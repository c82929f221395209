import type { Tool, ToolDefinition } from "../contract";

/** For the `tools` of OpenAI's Chat Completions. */
export function toOpenAiTool({ name, description, parameters }: ToolDefinition) {
  return { type: "function" as const, function: { name, description, parameters } };
}

/** For the `tools` of OpenAI's Responses, whose strict mode would make every parameter required. */
export function toOpenAiResponsesTool({ name, description, parameters }: ToolDefinition) {
  return { type: "function" as const, name, description, parameters, strict: false };
}

/** For the `tools` of Anthropic's Messages. */
export function toAnthropicTool({ name, description, parameters }: ToolDefinition) {
  return { name, description, input_schema: parameters };
}

/** For MCP's `tools/list`. */
export function toMcpTool({ name, title, description, parameters, annotations }: Tool) {
  return { name, title, description, inputSchema: parameters, annotations };
}
