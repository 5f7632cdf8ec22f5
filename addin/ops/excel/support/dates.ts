import { getFormatDateInfo, isValidFormat } from "numfmt";
import { BridgeError } from "../../../../src/protocol/errors.ts";

const DAY_MS = 86_400_000;
const ISO = /^(\d{4}-\d\d-\d\d)(?:T(\d\d:\d\d(?::\d\d(?:\.\d{1,9})?)?)(Z|[+-]\d\d:\d\d)?)?$/;

/** 1 January 1970 as a serial number in the 1900 system. */
export const UNIX_EPOCH = 25_569;

/** Excel counts a 29 February 1900 that never was. */
const FALSE_LEAP_DAY = 60;
const LAST_DAY = 2_958_465;

/** How much lower a workbook's serial numbers are than in the 1900 system: 0, or 1,462 in the 1904 system. */
export type DateShift = number;

const showsDate = new Map<string, boolean>();

/** A format that shows only a time or a duration is not a date format. */
export function isDateFormat(format: string): boolean {
  let known = showsDate.get(format);
  if (known === undefined) {
    const info = isValidFormat(format) ? getFormatDateInfo(format) : undefined;
    showsDate.set(format, known = Boolean(info?.year || info?.month || info?.day));
  }
  return known;
}

/** Undefined for a number that is no real date. */
export function serialToIso(serial: number, shift: DateShift): string | undefined {
  const days = serial + shift;
  if (serial < 0 || days < 1 || days >= LAST_DAY + 1 || Math.floor(days) === FALSE_LEAP_DAY) return undefined;
  const sinceEpoch = days - UNIX_EPOCH + (days < FALSE_LEAP_DAY ? 1 : 0);
  return new Date(Math.round(sinceEpoch * DAY_MS)).toISOString().replace(/(T00:00:00)?\.000Z$|Z$/, "");
}

export interface IsoDate {
  text: string;
  ms: number;
  hasTime: boolean;
  offset?: string;
}

/** Undefined unless the text is exactly an ISO 8601 date or date-time that exists. */
export function parseIso(text: string): IsoDate | undefined {
  const [, day, time, offset] = ISO.exec(text) ?? [];
  if (!day) return undefined;
  const ms = Date.parse(`${day}T${time ?? "00:00"}Z`);
  if (Number.isNaN(ms) || !new Date(ms).toISOString().startsWith(day)) return undefined;
  return { text, ms, hasTime: time !== undefined, offset };
}

export function isoToSerial({ text, ms, offset = "Z" }: IsoDate, shift: DateShift): number {
  const remedy = "or pass literal to keep it as text.";
  if (!/^(Z|[+-]00:00)$/.test(offset)) {
    throw new BridgeError(
      "invalid_argument",
      `Excel has no time zones: write ${text} without its offset, ${remedy}`,
    );
  }
  const days = ms / DAY_MS + UNIX_EPOCH;
  const serial = (days < FALSE_LEAP_DAY + 1 ? days - 1 : days) - shift;
  if (serial >= (shift === 0 ? 1 : 0)) return serial;
  const firstYear = shift === 0 ? 1900 : 1904;
  throw new BridgeError(
    "invalid_argument",
    `This workbook's dates start in ${firstYear}: correct ${text}, ${remedy}`,
  );
}
