/** Counts the add-in's batches. Those that office.js sends on its own account are left out. */
export class Stats {
  roundTrips = 0;
  requestBytes = 0;
  responseBytes = 0;
  largestRequestBytes = 0;
  /** How many objects each request released, and how many the page still held after it. */
  readonly releases: { released: number; held: number }[] = [];
  /** Such as "Range.getMergedAreasOrNullObject". */
  readonly calledMembers = new Set<string>();

  countRequest(bytes: number): void {
    this.roundTrips++;
    this.requestBytes += bytes;
    this.largestRequestBytes = Math.max(this.largestRequestBytes, bytes);
  }

  reset(): void {
    this.roundTrips =
      this.requestBytes =
      this.responseBytes =
      this.largestRequestBytes =
        0;
    this.releases.length = 0;
    this.calledMembers.clear();
  }
}
