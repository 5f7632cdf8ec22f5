export type DateOrder = "dmy" | "mdy" | "ymd";

const TIME = String.raw`(?:(?:T|,? +)(\d{1,2}):(\d\d)(:\d\d(?:\.\d{1,9})?)? ?([ap]m|Z)?)?$`;
const NUMERIC = new RegExp(String.raw`^(\d{4}|\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d?)${TIME}`, "i");
const DAY_FIRST = /^(\d\d?)[- ]([a-z]{3,9})\.?[- ,]+(\d{4}|\d\d)\b/i;
const MONTH_FIRST = /^([a-z]{3,9})\.? (\d\d?),? (\d{4})\b/i;
const MONTHS = "january february march april may june july august september october november december".split(
  " ",
);

/** Excel's own reading of a two-digit year. */
const LAST_YEAR_OF_THIS_CENTURY = 29;

const padded = (part: number | string): string => String(part).padStart(2, "0");

function fullYear(year: string): number {
  return year.length === 4
    ? Number(year)
    : Number(year) + (Number(year) <= LAST_YEAR_OF_THIS_CENTURY ? 2000 : 1900);
}

/** A date with an English month name, as year-month-day. */
function withMonthNumber(text: string): string {
  const numbered = (all: string, year: string, name: string, day: string): string => {
    const month = MONTHS.findIndex((each) => each.startsWith(name.toLowerCase()));
    return month < 0 ? all : `${fullYear(year)}-${month + 1}-${day}`;
  };
  return text.replace(DAY_FIRST, (all, day, name, year) => numbered(all, year, name, day))
    .replace(MONTH_FIRST, (all, name, day, year) => numbered(all, year, name, day));
}

/** The text as an ISO date, if it is a real one in that order. A four-digit year in front settles the order. */
export function readDate(text: string, order: DateOrder): string | undefined {
  const [, first, mark, second, third, hours, minutes, seconds = ":00", suffix = ""] =
    NUMERIC.exec(withMonthNumber(text)) ?? [];
  if (!first || !second || !third) return undefined;
  const [year, month, day] = first.length === 4 || order === "ymd"
    ? [first, second, third]
    : order === "dmy"
    ? [third, second, first]
    : [third, first, second];
  // 1.2.10 is more likely a version or a section.
  if (year.length === 1 || (year.length === 2 && mark !== "/" && month.length + day.length < 4)) {
    return undefined;
  }
  const date = `${fullYear(year)}-${padded(month)}-${padded(day)}`;
  const hour = /m/i.test(suffix) ? Number(hours) % 12 + (/p/i.test(suffix) ? 12 : 0) : hours;
  const iso = hour === undefined ? date : `${date}T${padded(hour)}:${minutes}${seconds}`;
  const parsed = new Date(hour === undefined ? iso : `${iso}Z`);
  return fullYear(year) >= 1900 && !Number.isNaN(parsed.getTime()) && parsed.toISOString().startsWith(date)
    ? iso
    : undefined;
}
