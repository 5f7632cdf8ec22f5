import { remembered } from "./storage.ts";

/** A hash of the pane's files, which the build puts in front of this script. */
declare const OFFICE_BRIDGE_BUILD: string;

/** Reloads if the bridge serves another build: once for each, in case a cache brings this one back. */
export function reloadIfOutdated(servedBuild: string | undefined): boolean {
  const reloadedFor = remembered<string>("session", "reloaded-for");
  if (servedBuild === undefined || servedBuild === OFFICE_BRIDGE_BUILD || reloadedFor.get() === servedBuild) {
    return false;
  }
  reloadedFor.set(servedBuild);
  // Without storage nothing would stop a loop.
  if (reloadedFor.get() !== servedBuild) return false;
  location.reload();
  return true;
}
