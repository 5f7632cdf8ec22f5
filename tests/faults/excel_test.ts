import { excelWorkload } from "../workloads/excel.ts";
import { testOddArguments } from "./argument_fuzz.ts";
import { testOfficeFaults } from "./office_faults.ts";

testOfficeFaults(excelWorkload);
testOddArguments(excelWorkload);
