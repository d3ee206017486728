import type { Faults } from "./fault.ts";

export const politenessFaults: Faults = {};
