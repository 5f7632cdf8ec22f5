import { table } from "../../src/cli/readable.ts";

export function median(samples: number[]): number {
  return samples.toSorted((a, b) => a - b)[Math.floor(samples.length / 2)];
}

export async function timeMs(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export function rounded(value: number): number {
  return Number(value.toPrecision(3));
}

export function atMost(value: number, limit: number): string {
  return `≤ ${limit}  ${value <= limit ? "met" : "MISSED"}`;
}

export function atLeast(value: number, limit: number): string {
  return `≥ ${limit}  ${value >= limit ? "met" : "MISSED"}`;
}

export function show(title: string, headings: string[], rows: unknown[][]): void {
  console.log(`\n${title}\n${table(rows, headings).map((line) => `  ${line}`).join("\n")}`);
}
