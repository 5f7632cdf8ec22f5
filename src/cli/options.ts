import { InvalidArgumentError, Option } from "commander";
import { DEFAULT_PORT } from "../protocol/version.ts";
import { parsePort } from "../setup/settings.ts";

export function portOption(
  flag = "--port",
  description = `the bridge's port (default: PI_OFFICE_BRIDGE_PORT, else ${DEFAULT_PORT})`,
): Option {
  return new Option(`${flag} <number>`, description).argParser((text) => parsePort(text, flag));
}

export function positiveInteger(text: string): number {
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw new InvalidArgumentError("Give a whole number from 1.");
}
