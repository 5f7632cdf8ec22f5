import { word } from "../ops/word/mod.ts";
import { startPane } from "../ui/start.tsx";

startPane(word);
