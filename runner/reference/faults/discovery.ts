import type { Faults } from "./fault.ts";

export const discoveryFaults: Faults = {};
