/** An id shaped like Excel's. `kind` keeps sheets, tables and the rest apart. */
export function guid(kind: number, number: string | number | undefined): string {
  return `{00000000-000${kind}-0000-0000-${String(number).padStart(12, "0")}}`;
}
