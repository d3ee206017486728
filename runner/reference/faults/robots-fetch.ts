import type { Faults } from "./fault.ts";

export const robotsFetchFaults: Faults = {};
