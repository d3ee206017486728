import type { Faults } from "./fault.ts";

export const httpFaults: Faults = {};
