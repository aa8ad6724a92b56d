// The server puts this in front of worker.js.
declare const RELEASE: { build: string; files: string[] };
