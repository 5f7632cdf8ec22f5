import { documentOperations } from "../documents.ts";

export const powerpointOperations = { ...documentOperations };
