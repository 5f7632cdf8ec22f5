import { powerpointWorkload } from "../workloads/powerpoint.ts";
import { testOfficeFaults } from "./office_faults.ts";

testOfficeFaults(powerpointWorkload);
