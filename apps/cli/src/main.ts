#!/usr/bin/env node
import { stderr, stdout } from "./output/streams";
import { createProgram } from "./program/program";

await createProgram().parseAsync();
await Promise.all([stdout.flush(), stderr.flush()]);
// A pipe on standard input that nobody closes would keep the process alive.
process.exit();
