import { excelWorkload } from "../workloads/excel.ts";
import { testOfficeFaults } from "./office_faults.ts";

testOfficeFaults(excelWorkload);
