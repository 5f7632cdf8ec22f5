import { documentOperations } from "../documents.ts";

export const wordOperations = { ...documentOperations };
