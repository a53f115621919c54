import { type Format, type JsonObject, Skipped } from "./format.js";
import { isObject, objectOf, objectsOf, textOf } from "./json.js";
import { distinctNames, ownId } from "./naming.js";
import { assertionRow, describeAssertion, isJudged, verdictOf } from "./promptfoo-assertion.js";
import { isPromptfooTable, tableTest } from "./promptfoo-table.js";
import { namedRows, type PromptfooTest, ratingRow } from "./promptfoo-tests.js";
import { attributed } from "./unanswered.js";

/** promptfoo's results, as JSON, JSON Lines or CSV. */
export const promptfoo: Format = {
  name: "promptfoo",
  recognises: (record) =>
    resultsIn(record) !== undefined ||
    ("testIdx" in record && ("gradingResult" in record || "promptIdx" in record)) ||
    isPromptfooTable(record),
  open({ role }) {
    const tests: PromptfooTest[] = [];
    return {
      read(record) {
        if (isPromptfooTable(record)) tests.push(tableTest(record, tests.length, role));
        else
          for (const result of resultsIn(record) ?? [record])
            tests.push(resultTest(result, tests.length, role));
        return [];
      },
      end: () => attributed(namedRows(tests)),
    };
  },
};

function resultsIn(document: JsonObject): JsonObject[] | undefined {
  const { version, results } = isObject(document.results) ? document.results : document;
  if (version === undefined || !Array.isArray(results)) return undefined;
  const found = objectsOf(results);
  return found.every((result) => "vars" in result || "testCase" in result) ? found : undefined;
}

function resultTest(result: JsonObject, position: number, role: string): PromptfooTest {
  const testCase = objectOf(result.testCase);
  const { description } = testCase;
  const metadata = { ...objectOf(testCase.metadata), ...objectOf(result.metadata) };
  const { vars, testIdx = position, promptIdx = 0, provider } = result;
  const test = textOf(testIdx) ?? String(position);

  const components = componentsOf(result);
  const rating = components.findLast(isHuman);
  const human = verdictOf(rating?.pass);
  const own = { metadata, vars, description, testIdx, promptIdx, provider, human };
  const graded = components.filter((one) => isObject(one.assertion) && !isHuman(one));
  const checks = checkNames(graded.map(({ assertion }) => objectOf(assertion)));
  const rows: PromptfooTest["rows"] = graded.map((component, index) => ({
    ...own,
    check: checks[index],
    ...assertionRow(component, objectOf(testCase.options).provider),
  }));

  if (rows.length === 0) rows.push(new Skipped("a result with no grader scores"));
  if (human !== undefined) {
    const check = ratedCheck(graded, checks);
    rows.push(ratingRow({ ...own, check, label: human }, role));
  }
  const name = ownId(metadata, vars) ?? textOf(description) ?? test;
  return { name, test, prompt: textOf(promptIdx) ?? "0", rows };
}

function isHuman({ assertion }: JsonObject): boolean {
  return objectOf(assertion).type === "human";
}

/** A set's children are listed here as well as inside it, so this does not look inside. */
function componentsOf(result: JsonObject): JsonObject[] {
  const grading = objectOf(result.gradingResult);
  const listed = objectsOf(grading.componentResults ?? [grading]);
  if (listed.some((one) => isObject(one.assertion) && !isHuman(one))) return listed;
  // The model under test failed, so nothing was graded. That must not read as nothing to check.
  const reason = `not graded: ${textOf(result.error) ?? "no result"}`;
  const ungraded = objectsOf(objectOf(result.testCase).assert)
    .flatMap((one) => (one.type === "assert-set" ? objectsOf(one.assert) : [one]))
    .map((assertion) => ({ assertion, reason, metadata: { graderError: true } }));
  return [...listed, ...ungraded];
}

/** Assertions that share a metric ask different questions, and are not repeats of one. */
function checkNames(assertions: JsonObject[]): string[] {
  const names = assertions.map((one) => textOf(one.metric) ?? describeAssertion(one));
  return distinctNames(names, (index) => ` (${describeAssertion(assertions[index]!)})`);
}

/** A rating is of the whole test. It speaks of one check only if nothing else can have decided it. */
function ratedCheck(graded: JsonObject[], checks: string[]): string | undefined {
  const deciding = checks.filter((_, index) => {
    const { assertion, pass } = graded[index]!;
    return graded.length === 1 || isJudged(objectOf(assertion)) || pass !== true;
  });
  return deciding.length === 1 ? deciding[0] : undefined;
}
