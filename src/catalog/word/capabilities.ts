import { probe } from "../capability.ts";

export const wordCapabilities = {
  word_raise_window: probe("Raising the window", "WordApiDesktop", "1.4"),
};
