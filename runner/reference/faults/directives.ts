import type { Faults } from "./fault.ts";

export const directivesFaults: Faults = {};
