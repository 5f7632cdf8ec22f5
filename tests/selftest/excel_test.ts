import { testSuiteOf } from "./selftest.ts";

testSuiteOf("excel", "2021");
