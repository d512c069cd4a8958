/** What `scripts/pocket` puts above the service worker. */
declare const BUILD: {
  id: string;
  pages: string[];
  files: Record<string, { digest: string; size: number; type: string }>;
};
