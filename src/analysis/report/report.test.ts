import { describe, expect, test } from "vitest";
import { expectClose, loadVector } from "../../testing/vectors.js";
import { report } from "./report.js";

const only = async (input, options) => (await report(input, options)).groups[0];
const metricsOf = async (input, options) => (await only(input, options)).metrics;

describe("reference vectors, through the library", () => {
  test.each(["calibrated", "one-class", "single-row", "ties", "weighted", "zero-one"])(
    "binary-%s",
    async (name) => {
      const { input, expected } = loadVector(`binary-${name}`);
      const counts = input.weight ? { count: input.weight } : {};
      const metrics = await metricsOf({ probability: input.p, label: input.y, ...counts });
      const keys = {
        brier: "brier",
        logLoss: "logLoss",
        auroc: "auroc",
        ece: "ece.width10.rightClosed",
      };
      for (const [metric, key] of Object.entries(keys)) {
        expectClose(metrics[metric].value, expected[key].value, expected[key].tolerance, key);
      }
    },
  );

  const shared = {
    agreement: "accuracy",
    brier: "brier.sum",
    logLoss: "logLoss",
    ece: "confidenceEce.width10",
    classwiseEce: "classwiseEce.width10",
    kappa: "cohenKappa",
  };
  const ordered = { rankedProbabilityScore: "rps", weightedKappa: "weightedKappa.quadratic" };

  test.each([
    ["categorical-4", { options: "a,b,c,d" }, shared],
    ["ordinal-5", { levels: "a,b,c,d,e" }, { ...shared, ...ordered }],
  ])("%s", async (name, options, keys) => {
    const { input, expected } = loadVector(name);
    const label = input.y.map((index) => "abcde"[index]);
    const metrics = await metricsOf({ probabilities: input.P, label }, options);
    for (const [metric, key] of Object.entries(keys)) {
      expectClose(metrics[metric].value, expected[key].value, expected[key].tolerance, key);
    }
    const { miscalibration, discrimination, uncertainty, brier } = metrics;
    expect(miscalibration.value - discrimination.value + uncertainty.value).toBeCloseTo(
      brier.value,
      10,
    );
  });

  test("the pass score's ECE is that of the cumulative event", async () => {
    const { input, expected } = loadVector("ordinal-5");
    const columns = { probabilities: input.P, label: input.y.map((index) => "abcde"[index]) };
    const { passEce } = await metricsOf(columns, { levels: "a,b,c,d,e", pass: "d" });
    expect(passEce.value).toBeCloseTo(expected["cumulativeEce.width10"].value[2], 9);
  });
});

describe("cases from public bug reports", () => {
  test("binary ECE is of P(yes), with the top label's beside it", async () => {
    const metrics = await metricsOf({ probability: [0.3, 0.3, 0.7, 0.7], label: [1, 0, 1, 1] });
    expectClose([metrics.ece.value, metrics.topLabelEce.value], [0.25, 0.05], 1e-12);
  });

  test("three classes stay three when only two are labelled", async () => {
    const probabilities = [
      [0.7, 0.2, 0.1],
      [0.2, 0.65, 0.15],
    ];
    const { ece } = await metricsOf({ probabilities, label: ["a", "b"] }, { options: "a,b,c" });
    expect(ece.value).toBeCloseTo(0.325, 12);
  });

  test("classes keep their declared order", async () => {
    const probabilities = [
      [0.8, 0.2],
      [0.4, 0.6],
    ];
    const columns = { probabilities, label: ["pass", "fail"] };
    expect((await metricsOf(columns, { options: "pass,fail" })).logLoss.value).toBeCloseTo(
      0.366985,
      6,
    );
  });

  test("Brier is of P(yes) whichever answer passes", async () => {
    const columns = { probability: [0.9, 0.3], label: [1, 0] };
    expect((await metricsOf(columns)).brier.value).toBeCloseTo(0.05, 12);
    expect((await metricsOf(columns, { pass: "no" })).brier.value).toBeCloseTo(0.05, 12);
  });

  test("a count of 3 is three rows", async () => {
    const { brier } = await metricsOf({ probability: [0.9, 0.6], label: [1, 0], count: [1, 3] });
    expect(brier.value).toBeCloseTo(0.2725, 12);
  });

  test("multiclass Brier keeps its constant", async () => {
    const { brier } = await metricsOf([{ probabilities: { a: 0.7, b: 0.2, c: 0.1 }, label: "a" }]);
    expect(brier.value).toBeCloseTo(0.14, 12);
  });

  test("a lower Brier score is not better calibration", async () => {
    const label = [1, 0, 1, 0];
    const flat = await metricsOf({ probability: [0.5, 0.5, 0.5, 0.5], label });
    const sharp = await metricsOf({ probability: [0.8, 0.2, 0.8, 0.2], label });
    const figures = [flat, sharp].flatMap(({ brier, ece }) => [brier.value, ece.value]);
    expectClose(figures, [0.25, 0, 0.04, 0.2], 1e-12);
  });

  test("log loss says how many rows it clipped", async () => {
    const { logLoss } = await metricsOf({ probability: [0, 0.2], label: [1, 0] });
    expectClose(logLoss, { value: 18.133398, clipped: 1 }, 1e-6);
  });

  test("kappa is undefined, with the reason, when everyone gives one label", async () => {
    const { kappa, agreement } = await metricsOf({ predicted: [1, 1, 1], label: [1, 1, 1] });
    expect(agreement.value).toBe(1);
    expect(kappa).toEqual({ value: null, reason: expect.stringContaining("same class") });
  });

  test("verdicts get agreement and no ECE", async () => {
    const group = await only({ predicted: ["yes", "no", "yes"], label: ["yes", "no", "no"] });
    expect(group.metrics.agreement.value).toBeCloseTo(2 / 3, 12);
    expect([group.metrics.ece.value, group.verdict]).toEqual([null, "not-measured"]);
  });

  test("weighted kappa measures distance on the whole scale", async () => {
    const columns = { predicted: [1, 2, 5, 5], label: [2, 1, 5, 2] };
    const { weightedKappa } = await metricsOf(columns, { levels: "1,2,3,4,5" });
    expect(weightedKappa.value).toBeCloseTo(0.541667, 6);
  });
});

/** `each` items at every stated probability, good at exactly the rate that `truth` gives for it. */
function exactly(truth, each = 1000) {
  return [0.1, 0.3, 0.5, 0.7, 0.9].flatMap((probability) => {
    const good = Math.round(each * truth(probability));
    return [
      { probability, label: 1, count: good },
      { probability, label: 0, count: each - good },
    ].filter(({ count }) => count > 0);
  });
}

describe("the verdict", () => {
  test("right answers at 1.00 do not clear the other scores of being over-confident", async () => {
    // Halving the logit of 0.9 gives 0.75, which 24 of 30 cannot rule out.
    const rows = [
      { probability: 1, label: 1, count: 40 },
      { probability: 0, label: 0, count: 20 },
      { probability: 0.9, label: 1, count: 24 },
      { probability: 0.9, label: 0, count: 6 },
    ];
    expect((await only(rows)).verdict).toBe("too-few-labels");
  });

  test("a top answer right more often than stated is under-confident, even under a half", async () => {
    const rows = [
      [0.1, 30],
      [0.45, 50],
    ].flatMap(([probability, right]) => [
      { predicted: "a", probability, label: "a", count: right },
      { predicted: "a", probability, label: "b", count: 100 - right },
    ]);
    const options = { options: "a,b,c,d,e,f,g,h,i,j,k,l" };
    expect((await only(rows, options)).verdict).toBe("under-confident");
  });

  test("shares of raters on the hard items do not shrink the noise of the easy ones", async () => {
    // Four misses where two are expected are no fault: the exact one-sided p-value is 0.14.
    const rows = [
      { probability: 0.5, label: 0.5, count: 1000 },
      { probability: 0.98, label: 1, count: 96 },
      { probability: 0.98, label: 0, count: 4 },
    ];
    expect((await only(rows)).calibration.pValue).toBeGreaterThan(0.14);
  });

  test("a distribution is not called calibrated while its score could be well off", async () => {
    // 50 labels pin down a top answer of 0.8, but not a 10% chance of failing.
    const rows = (times) =>
      Object.entries({ low: 5, mid: 5, top: 40 }).map(([label, count]) => ({
        probabilities: [0.1, 0.1, 0.8],
        label,
        count: count * times,
      }));
    const options = { levels: "low,mid,top", pass: "mid" };
    expect((await only(rows(1), options)).verdict).toBe("too-few-labels");
    expect((await only(rows(20), options)).verdict).toBe("calibrated");
  });

  test.each([
    ["calibrated", (p) => p, {}],
    ["over-confident", (p) => 0.25 + p / 2, {}],
    ["under-confident", (p) => p ** 2 / (p ** 2 + (1 - p) ** 2), {}],
    ["too-lenient", (p) => p - 0.08, {}],
    ["too-strict", (p) => p + 0.08, {}],
    ["too-strict", (p) => p - 0.08, { pass: "no" }],
  ])("%s", async (verdict, truth, options) => {
    expect((await only(exactly(truth), options)).verdict).toBe(verdict);
  });

  test("a perfect fit on few labels is too few to say", async () => {
    const fit = {
      probability: [0.95, 0.95, 0.05, 0.05],
      label: [1, 0, 1, 0],
      count: [38, 2, 2, 38],
    };
    expect((await only(fit)).verdict).toBe("too-few-labels");
  });

  test("one bad miss is too few to say", async () => {
    expect((await only([{ probability: 0.001, label: 1 }])).verdict).toBe("too-few-labels");
  });

  test("a gap that rounding could cause is no fault, however many labels show it", async () => {
    expect((await only(exactly((p) => p + 0.002, 1e8))).verdict).toBe("calibrated");
  });

  test("five items run 100 times are five items", async () => {
    const rows = Array.from({ length: 500 }, (_, at) => ({
      item: `item-${at % 5}`,
      run: Math.floor(at / 5),
      probability: 0.7,
      label: 1,
    }));
    const { items, verdict, metrics } = await only(rows);
    expect([items, verdict]).toEqual([5, "too-few-labels"]);
    // Wilson's bound for 5 of 5: 5 / (5 + 1.96²).
    expect(metrics.agreement.low).toBeCloseTo(0.5655, 4);
  });
});

test("raters share their item, and sampling rates weigh it", async () => {
  const rows = [
    ...[1, 1, 0].map((label, rater) => ({
      item: "a",
      probability: 0.9,
      label,
      rater,
      sample_rate: 1,
    })),
    { item: "b", probability: 0.2, label: 0, rater: 0, sample_rate: 0.25 },
  ];
  const { metrics, raters } = await only(rows);
  expect(metrics.agreement.value).toBeCloseTo((2 / 3 + 4) / 5, 12);
  expect(metrics.brier.value).toBeCloseTo(((2 * 0.01 + 0.81) / 3 + 4 * 0.04) / 5, 12);
  expect([raters.items, raters.agreement.value]).toEqual([1, expect.closeTo(1 / 3, 12)]);
});

test("a failure is counted, and scored as neither 0 nor 1", async () => {
  const group = await only({
    item: ["a", "b", "c"],
    probability: [0.9, null, 0.3],
    label: [1, 1, 0],
  });
  expect([group.items, group.failures]).toEqual([3, 1]);
  expect(group.metrics.brier.value).toBeCloseTo(0.05, 12);
});

describe("confidence", () => {
  const rows = [
    { item: "sure-right", probability: 0.99, label: 1 },
    { item: "sure-wrong", probability: 0.02, label: 1 },
    { item: "on-the-line", probability: 0.95, label: 0 },
    { item: "unsure", probability: 0.6, label: 0 },
  ];

  test("the stock cut-offs, the ranking of errors and the sure mistakes", async () => {
    const { confidence } = await only(rows);
    expect(confidence.source).toBe("computed");
    expect(confidence.mean).toBeCloseTo((0.98 + 0.96 + 0.9 + 0.2) / 4, 12);
    expect(confidence.stockZones.map(({ share, accuracy }) => [share, accuracy.value])).toEqual([
      [0.25, 0],
      [0.25, 0],
      [0.5, 0.5],
    ]);
    expect(confidence.auroc.value).toBe(1);
    expect(confidence.riskCoverage.map(({ risk }) => risk)).toEqual([0, 1 / 2, 2 / 3, 3 / 4]);
    expect(confidence.sureAndWrong.items.map(({ item }) => item)).toEqual(["sure-wrong"]);
  });

  test("a reported value is used as it is, and needs no label", async () => {
    const answer = {
      type: "choice",
      choice: "a",
      confidence: 0.81,
      probabilities: { a: 0.88, b: 0.12, c: 0 },
    };
    const { confidence, metrics } = await only([{ answer }]);
    expect([confidence.source, confidence.mean]).toEqual(["reported", 0.81]);
    expect(metrics.ece).toEqual({ value: null, reason: "there are no labels" });
  });
});

test("settings for a check that is not in the data are pointed out", async () => {
  const rows = [{ check: "money", probability: 0.9, label: 1 }];
  const codes = async (checks) => (await report(rows, { checks })).warnings.map(({ code }) => code);
  expect(await codes({ mony: { maxFalsePass: 0.01 } })).toContain("check-without-answers");
  expect(await codes({ money: { maxFalsePass: 0.01 } })).toEqual([]);
});
