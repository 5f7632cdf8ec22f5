import { powerpointWorkload } from "../workloads/powerpoint.ts";
import { testOddArguments } from "./argument_fuzz.ts";
import { testOfficeFaults } from "./office_faults.ts";

testOfficeFaults(powerpointWorkload);
testOddArguments(powerpointWorkload);
