// What the tests get when they import node:test.
import selecting from "./node_test_selection.cjs";

export * from "node:test";
export const { after, afterEach, before, beforeEach, describe, it, suite, test } = selecting.standIn;
export default selecting.standIn;
