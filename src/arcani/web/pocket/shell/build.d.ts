/** What `scripts/pocket` puts above the service worker. */
declare const BUILD: {
  id: string;
  pages: string[];
  files: import("./fetching.js").Listed;
};
declare const FileStore: typeof import("./fetching.js").FileStore;
