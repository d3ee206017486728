import type { Faults } from "./fault.ts";

export const secretsFaults: Faults = {};
