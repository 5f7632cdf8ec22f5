import { getFormatDateInfo, isDateFormat } from "numfmt";

/** How much lower a date's serial number is in the 1904 date system. */
export const DAYS_1900_TO_1904 = 1462;

const DAY_MS = 86_400_000;
const SERIAL_OF_1970 = 25_569;
const SERIAL_OF_MARCH_1900 = 61;

/** In the 1900 system, which counts a 29 February 1900. Months and days may overflow. */
export function serialOf(year: number, month: number, day: number): number {
  const firstOfMonth = Date.UTC(year, month - 1, 1) / DAY_MS + SERIAL_OF_1970;
  return firstOfMonth - (firstOfMonth < SERIAL_OF_MARCH_1900 ? 1 : 0) + day - 1;
}

/** Whether a number format shows a calendar date rather than only a time. */
export function showsDate(numberFormat: string): boolean {
  if (!isDateFormat(numberFormat)) return false;
  const { year, month, day } = getFormatDateInfo(numberFormat);
  return year || month || day;
}
