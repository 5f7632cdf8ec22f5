import { wordWorkload } from "../workloads/word.ts";
import { testOddArguments } from "./argument_fuzz.ts";
import { testOfficeFaults } from "./office_faults.ts";

testOfficeFaults(wordWorkload);
testOddArguments(wordWorkload);
