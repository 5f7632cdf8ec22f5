import { excel } from "../ops/excel/mod.ts";
import { startPane } from "../ui/start.tsx";

startPane(excel);
