import type { Faults } from "./fault.ts";

export const trapsFaults: Faults = {};
