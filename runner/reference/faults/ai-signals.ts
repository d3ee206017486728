import type { Faults } from "./fault.ts";

export const aiSignalsFaults: Faults = {};
