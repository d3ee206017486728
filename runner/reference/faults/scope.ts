import type { Faults } from "./fault.ts";

export const scopeFaults: Faults = {};
