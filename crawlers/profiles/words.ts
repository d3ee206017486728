/** Splits a command that has no spaces inside its arguments. */
export const words = (command: string): string[] => command.split(" ");
