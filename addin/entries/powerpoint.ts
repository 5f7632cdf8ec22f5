import { powerpoint } from "../ops/powerpoint/mod.ts";
import { startPane } from "../ui/start.tsx";

startPane(powerpoint);
