// The server puts this in front of worker.js. The paths are relative to the worker.
declare const RELEASE: {
  build: string;
  page: string;
  folder: string;
  files: string[];
  languages: Record<string, string[]>;
};
