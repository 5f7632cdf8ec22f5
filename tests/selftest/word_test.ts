import { testSuiteOf } from "./selftest.ts";

testSuiteOf("word", "2021");
