import type { Dataset } from "../../model/dataset.js";
import { quoteList, type Warning } from "../../model/errors.js";
import { checkNames, isDeterministic } from "../../model/suite.js";

/** A misspelt check name would leave that check with the default, looser targets. */
export function unusedSettings({ groups }: Dataset, options: object): Warning[] {
  const present = new Set(groups.map(({ key }) => key.check));
  const absent = checkNames(options).filter(
    (check) => !present.has(check) && !isDeterministic(options, check),
  );
  if (absent.length === 0) return [];
  const message = `There are settings for ${quoteList(absent)}, but no answers. The checks read are ${quoteList([...present])}.`;
  return [{ code: "check-without-answers", message }];
}
