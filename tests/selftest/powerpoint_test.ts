import { testSuiteOf } from "./selftest.ts";

testSuiteOf("powerpoint", "2024");
