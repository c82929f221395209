export const count = (value: number): string => value.toLocaleString("en-US");

/** Three significant digits, or the whole number if that has more. */
export function figure(value: number): string {
  return count(Math.abs(value) >= 100 ? Math.round(value) : Number(value.toPrecision(3)));
}

export function size(bytes: number): string {
  const power = Math.min(3, Math.floor(Math.log10(Math.max(1, bytes)) / 3));
  return `${figure(bytes / 1000 ** power)} ${["B", "KB", "MB", "GB"][power]}`;
}
