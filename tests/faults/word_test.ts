import { wordWorkload } from "../workloads/word.ts";
import { testOfficeFaults } from "./office_faults.ts";

testOfficeFaults(wordWorkload);
