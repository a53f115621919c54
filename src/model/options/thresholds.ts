import type { Policy } from "../policy.js";
import { bandOptions } from "./band.js";
import { seedOption } from "./common.js";
import { DEFAULT_FILES, unsplitReadOptions } from "./gate.js";
import { type Given, text, toggle } from "./option.js";
import type { PerCheck } from "./resolve.js";

export const thresholdsOptions = {
  policy: text(
    "FILE",
    `the policy to write or bring up to date (default: ${DEFAULT_FILES.policy})`,
  ),
  provisional: toggle("also write lines that the labels have not certified, marked so"),
  ...bandOptions,
  ...unsplitReadOptions,
  ...seedOption,
};

type Settings = Omit<Given<typeof thresholdsOptions>, "policy">;

export type ThresholdsOptions = Settings &
  PerCheck<Settings> & {
    /** An earlier policy, whose checks are kept where the input has no answers for them. */
    policy?: string | Policy | undefined;
  };
