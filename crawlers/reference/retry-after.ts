/** The milliseconds that a Retry-After asks for: seconds, or a date in any form of RFC 9110 §5.6.7. */
export function parseRetryAfter(value: string): number | undefined {
  if (/^\d+$/.test(value)) return Number(value) * 1000;
  // Each form starts with a weekday, and Date.parse would find a date in "-5" too.
  if (!/^[a-z]{3}/i.test(value)) return undefined;
  // The asctime form names no zone, and would be read as local time.
  const date = Date.parse(value.endsWith("GMT") ? value : `${value} GMT`);
  return Number.isNaN(date) ? undefined : Math.max(0, date - Date.now());
}
