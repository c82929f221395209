/** Notifications and input boxes turn `[text](command:...)` into a link that runs the command. */
export function withoutLinks(text: string): string {
  return text.replaceAll("](", "]\u200b(");
}

/** Quick picks draw `$(name)` as an icon, which would hide a shell substitution. */
export function withoutIcons(text: string): string {
  return text.replaceAll("$(", "$\u200b(");
}

export function messageOf(error: unknown): string {
  return withoutLinks(error instanceof Error ? error.message : String(error));
}
