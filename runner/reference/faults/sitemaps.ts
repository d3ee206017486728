import type { Faults } from "./fault.ts";

export const sitemapsFaults: Faults = {};
