/** Host scripts are real files, so that ShellCheck reads them. The bundler inlines their text. */
declare module "*.sh?raw" {
  const source: string;
  export default source;
}
