import { notImplemented } from "../../protocol/errors.ts";
import { HostObject } from "../../protocol/host_object.ts";
import type { Book } from "../model/book.ts";
import { serialOf } from "../model/dates.ts";

const LAST_SERIAL = serialOf(9999, 12, 31);

class FunctionResult extends HostObject {
  constructor(readonly value: number | null, readonly error: string | null = null) {
    super();
  }
}

export class Functions extends HostObject {
  constructor(private readonly book: Book) {
    super();
  }

  /** Assumed: like DATE in a cell, it answers in the workbook's date system. */
  date(year: number, month: number, day: number): FunctionResult {
    if (![year, month, day].every(Number.isInteger)) {
      throw notImplemented("Functions.date for anything but integers");
    }
    const serial = serialOf(year < 1900 ? year + 1900 : year, month, day);
    const isValid = year >= 0 && serial >= this.book.dateOffset && serial <= LAST_SERIAL;
    return isValid ? new FunctionResult(serial - this.book.dateOffset) : new FunctionResult(null, "#NUM!");
  }
}
