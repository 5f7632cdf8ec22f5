import { tokenTypes } from "@borgar/fx";
import { isOperator, operandEnd, placeTokens } from "../formula/tokens.ts";
import { DAYS_1900_TO_1904 } from "../model/dates.ts";

const RETURNS_DATE = /^(DATE|DATEVALUE|EDATE|EOMONTH|NOW|TODAY)$/;
const TAKES_DATE_FIRST = /^(DAY|EDATE|EOMONTH|ISOWEEKNUM|MONTH|WEEKDAY|WEEKNUM|YEAR)$/;
const OTHER_DATE_USE =
  /^(ACCRINTM?|AMOR.*|COUP.*|DATEDIF|DAYS360|DISC|M?DURATION|INTRATE|NETWORKDAYS.*|ODD[FL].*|PRICE.*|RECEIVED|TBILL.*|TEXT|VALUE|WORKDAY.*|YEARFRAC|YIELD.*)$/;

/** IronCalc only has the 1900 date system, so dates are converted on their way into and out of its functions. */
export function shiftDatesTo1904(text: string): { text: string; obstacle?: string } {
  const tokens = placeTokens(text);
  const shifted = tokens.map(({ value }) => value);
  for (const [index, { type, value: name, calls }] of tokens.entries()) {
    if (type !== tokenTypes.FUNCTION) continue;
    if (OTHER_DATE_USE.test(name)) return { text, obstacle: `${name} in the 1904 date system` };
    const end = operandEnd(tokens, index);
    if (TAKES_DATE_FIRST.test(name)) {
      const comma = tokens.findIndex((token, at) =>
        at > index && at < end && isOperator(token, ",") && token.calls.length === calls.length + 1
      );
      const afterDate = comma < 0 ? end : comma;
      shifted[index + 1] += "(";
      shifted[afterDate] = `)+${DAYS_1900_TO_1904}${shifted[afterDate]}`;
    }
    if (RETURNS_DATE.test(name)) {
      shifted[index] = `(${name}`;
      shifted[end] += `-${DAYS_1900_TO_1904})`;
    }
  }
  return { text: shifted.join("") };
}
