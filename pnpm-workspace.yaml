packages:
  - packages/*
  - apps/*

# None of these needs its install script: each ships a binary or works without one.
ignoredBuiltDependencies:
  - "@vscode/vsce-sign"
  - cpu-features
  - esbuild
  - keytar
  - protobufjs
  - ssh2
