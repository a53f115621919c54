import { join } from "node:path";
import { describe, expect, test } from "vitest";
import type { Dataset } from "../model/dataset.js";
import type { Scale } from "../model/scale.js";
import { scratch } from "../testing/cli.js";
import { essence, plainItems } from "../testing/dataset.js";
import { type DatasetOptions, readDataset, readSources } from "./dataset.js";
import type { ReadRequest } from "./request.js";

/** Reads CSV lines, written with " / " between them. */
function read(lines: string, options: DatasetOptions = {}, request: ReadRequest = {}) {
  return readDataset(file("scores.csv", lines), options, request);
}

function file(name: string, lines: string): string {
  return join(scratch({ [name]: `${lines.replaceAll(" / ", "\n")}\n` }), name);
}

const scores = (dataset: Dataset, at = 0) =>
  Object.entries(plainItems(dataset, dataset.groups[at]))
    .sort(([a], [b]) => a.localeCompare(b))
    .flatMap(([, item]) => item.scores);
const scaleOf = (dataset: Dataset) => dataset.groups[0]!.scale;
const aside = ({ reading }: Dataset) =>
  Object.fromEntries(reading.setAside.map(({ reason, rows }) => [reason, rows]));

describe("kinds of answer", () => {
  test.each<[string, string, DatasetOptions, Scale["kind"], (number | null)[]]>([
    ["P(yes)", "item,probability / a,0.8", {}, "binary", [0.8]],
    ["P(yes) where no passes", "item,probability / a,0.8", { pass: "no" }, "binary", [0.2]],
    ["a top probability", "item,pred,prob / a,no,0.8 / b,yes,0.7", {}, "binary", [0.2, 0.7]],
    ["P(yes) beside a verdict", "item,pred,prob / a,no,0.1 / b,yes,0.7", {}, "binary", [0.1, 0.7]],
    [
      "a passing verdict where no passes",
      "item,pred,prob / a,pass,0.8",
      { pass: "no" },
      "binary",
      [0.8],
    ],
    [
      "a named class",
      "item,spam,label / a,0.9,spam / b,0.2,ham",
      { map: { probability: "spam" }, pass: "ham" },
      "binary",
      [0.1, 0.8],
    ],
    ["a declared positive class", "item,prob,label / a,0.9,0", { positive: "0" }, "binary", [0.1]],
    ["two columns", "item,p_no,p_yes / a,0.3,0.7", {}, "binary", [0.7]],
    ["levels", 'item,probabilities / a,"[0.1,0.2,0.7]"', { levels: "x,y,z" }, "ordinal", [0.7]],
    [
      "levels from a line up",
      'item,probabilities / a,"[0.1,0.2,0.7]"',
      { levels: "x,y,z", pass: "y" },
      "ordinal",
      [0.9],
    ],
    [
      "columns in another order",
      "item,z,x / a,0.7,0.3",
      { map: { probabilities: "z,x" }, levels: "x,z" },
      "ordinal",
      [0.7],
    ],
    ["options", "item,p_x,p_y,p_z / a,0.1,0.2,0.7", { pass: "x,y" }, "categorical", [0.3]],
    ["options with none passing", "item,p_x,p_y,p_z / a,0.1,0.2,0.7", {}, "categorical", [0.7]],
    [
      "a top label",
      "item,pred,prob / a,x,0.6 / b,y,0.9 / c,z,0.4",
      { pass: "x" },
      "top-label",
      [0.6, 0.1, 0.6],
    ],
    ["verdicts", "item,verdict / a,PASS / b,false", {}, "verdict", [1, 0]],
    [
      "verdicts ranked by confidence",
      "item,pred,confidence / a,yes,0.6 / b,no,0.6",
      {},
      "verdict",
      [0.8, 0.2],
    ],
    [
      "confidence as a probability",
      "item,pred,confidence / a,no,0.6",
      { confidenceIs: "probability" },
      "binary",
      [0.4],
    ],
    [
      "confidence as concentration",
      "item,pred,confidence / a,no,0.6",
      { confidenceIs: "concentration" },
      "binary",
      [0.2],
    ],
    ["confidence alone", "item,confidence / a,0.6", {}, "rating", [0.6]],
    ["ratings beside verdicts", "item,rating,predicted / a,4,yes", {}, "rating", [4]],
    ["logits", "item,probability / a,0", { numbers: "logits" }, "binary", [0.5]],
    [
      "log-probabilities",
      `item,probability / a,${Math.log(0.25)}`,
      { numbers: "logprobs" },
      "binary",
      [0.25],
    ],
    [
      "logits by class",
      `item,p_x,p_y / a,0,${Math.log(3)}`,
      { numbers: "logits" },
      "categorical",
      [0.75],
    ],
    [
      "percentages and float noise",
      "item,probability / a,85.7% / b,0.30000000000000004",
      {},
      "binary",
      [0.857, 0.3],
    ],
    ["decimal commas", "item;probability / a;0,85", {}, "binary", [0.85]],
    [
      "failures",
      "item,probability,error / a,, / b,NaN, / c,0,timeout / d,0,false",
      {},
      "binary",
      [null, null, null, 0],
    ],
    [
      "a program's result",
      "item,probability / a,1",
      { checks: { default: { type: "deterministic" } } as never },
      "verdict",
      [1],
    ],
  ])("%s", async (_, lines, options, kind, expected) => {
    const dataset = await read(lines, options);
    expect([scaleOf(dataset).kind, scores(dataset)]).toEqual([kind, expected]);
  });

  test("Jev's own objects, with levels described in the config", async () => {
    const score = { type: "score", score: 1.6, probabilities: { 0: 0.1, 1: 0.2, 2: 0.7 } };
    const choice = { type: "choice", choice: "toString", probabilities: { toString: 0.5, b: 0.5 } };
    const dataset = await readDataset(
      [
        { item: "a", check: "__proto__", answer: { type: "noul" } },
        { item: "a", check: "depth", answer: JSON.stringify(score), label: 2 },
        { item: "a", check: "tone", answer: choice, label: "b" },
      ],
      {
        checks: {
          depth: { levels: ["none", "part", "full"] },
          tone: { options: { b: "Blunt", toString: null } },
        } as never,
      },
    );
    expect(dataset.groups.map((group) => plainItems(dataset, group).a)).toEqual([
      { scores: [null], labels: [], passShare: null },
      { scores: [0.7], labels: ["full"], passShare: 1 },
      { scores: [0.5], labels: ["b"], passShare: null },
    ]);
    expect(dataset.groups[2]!.answers.predicted[0]).toBe(1);
  });

  test("a stated answer stands, even against its own probability", async () => {
    const { answers } = (await read("pred,p_top / no,0.3")).groups[0]!;
    expect([answers.predicted[0], answers.value[0]]).toEqual([0, 0.7]);
  });

  test("rounded distributions are renormalised, and others refused", async () => {
    const of = (probabilities: number[]) => readDataset([{ probabilities }]);
    expect(scores(await of([0.33, 0.33, 0.33]))[0]).toBeCloseTo(1 / 3, 12);
    expect(scores(await of([...Array(16).fill(0.03), ...Array(24).fill(0.02)]))).toEqual([0.03125]);
    await expect(of([0.5, 0.2])).rejects.toThrow("sum to 0.7");
    await expect(of(Array(200).fill(0))).rejects.toThrow("sum to 0");
  });

  test("a setting for all checks passes by those that it does not fit", async () => {
    const rows = [
      { item: "a", check: "x", probability: 0.9 },
      { item: "a", check: "y", probabilities: [0.1, 0.2, 0.7] },
    ];
    const dataset = await readDataset(rows, { levels: "low,mid,high", pass: "mid" });
    expect(dataset.groups.map(({ scale }) => scale.passing)).toEqual([["yes"], ["mid", "high"]]);
    await expect(readDataset(rows, { pass: "mdi" })).rejects.toThrow('"mdi"');
  });

  test("a pinned scale reads a single row, and outranks the settings", async () => {
    const scale: Scale = {
      kind: "top-label",
      classes: ["x", "y", "z"],
      ordered: false,
      passing: ["y"],
      rankedByConfidence: false,
    };
    const request = { scales: new Map([["default", scale]]), keep: ["state"] };
    const dataset = await read("item,pred,prob,state / a,x,0.7,the diff", { pass: "x" }, request);
    expect([scaleOf(dataset), scores(dataset)]).toEqual([scale, [0.3]]);
    expect(dataset.groups[0]!.answers.extra?.get("state")).toEqual(["the diff"]);
    await expect(read("item,pred,prob / a,w,0.2", {}, request)).rejects.toThrow('answer "w"');
  });
});

describe("messages", () => {
  test.each<[string, DatasetOptions, RegExp]>([
    ["probability / 0.1 / 0.9 / 1.01", {}, /scores.csv, line 4: The probability "1.01".*--numbers/],
    ["probability / 0x1", {}, /line 2: The probability "0x1"/],
    [
      "probability,label / 0.1,yes / 0.2,maybe",
      {},
      /line 3: The label "maybe".*--not-applicable maybe/,
    ],
    ['probabilities,label / "[0.5,0.5,0]",0', { levels: "1,2,3" }, /line 2: The label "0"/],
    ['probabilities,label / "[0.5,0.5,0]",1', { levels: "x,y,z" }, /could mean fail and pass/],
    ["prob,p_yes / 0.1,0.2", {}, /"prob", "p_yes" could each be "probability"/],
    ["pred,prob / no,0.9 / no,0.1 / yes,0.7", {}, /--probability-is/],
    [`pred,prob${" / no,0.6 / yes,0.9".repeat(5)}`, {}, /fit both.*--probability-is/],
    ["verdict,p_yes / no,0.1 / unsure,0.5 / yes,0.9", {}, /that of yes.*--map predicted=/],
    ["y_pred,y_true / 0,0 / 0.7,1 / 1,1", {}, /"0.7" lie between.*--map probability/],
    ["p_high,p_medium,p_low / 0.8,0.1,0.1", { levels: "low,mid,high" }, /probabilities for "high"/],
    ["pred,label / good,up / bad,down", {}, /no value in common/],
    ["grader,probability / Jev,0.1 / jev,0.2", {}, /only in letter case/],
    ["item,probability / a,0.1 / b,0.2 / Total,0.3", {}, /line 4: This looks like a totals row/],
    ["probability,time / 0.1,03/04/2026", {}, /line 2.*--date-order/],
    ["probability;count / 0,1;1.000", {}, /thousands separator/],
    ["probability,count / 0.1,1.5", {}, /whole number/],
    ["probability,label,sample_rate / 0.1,yes,0", {}, /sample_rate of 0/],
    ["item,text / a,b", {}, /No column holds the grader's answer/],
    ["probability / 0.1", { map: { label: "truht" } }, /--map names "truht"/],
    ["probability / 0.1", { map: { lable: "x" } }, /the field "lable"/],
    ["probability / 0.1", { where: { area: "x" } }, /--where names "area"/],
    ["probability,area / 0.1,y", { where: { area: "x" } }, /No row with an answer is left/],
    ["probability / 0.1", { pass: "maybe" }, /--pass is "maybe"/],
    ["pred,confidence / no,0.6", { confidenceIs: "owl:probability" }, /limited to "owl"/],
    [
      "grader,pred,confidence / a,no,0.6 / b,no,0.6",
      { confidenceIs: "probability" },
      /Several graders/,
    ],
  ])("%s with %j", async (lines, options, message) => {
    await expect(read(lines, options)).rejects.toThrow(message);
  });

  test("--where takes a key that a long run of rows lacks as empty", async () => {
    const rows = Array.from({ length: 100_000 }, (_, item) =>
      JSON.stringify({ item, probability: 0.5, split: item < 3 ? "test" : undefined }),
    );
    const early = file("early.jsonl", rows.join("\n"));
    const late = file("late.jsonl", rows.toReversed().join("\n"));
    const where = { split: "test" };
    const labels = file("labels.csv", "item,label / 0,yes");
    expect((await readDataset(early, { where })).reading.rowsUsed).toBe(3);
    expect((await readDataset(late, { where })).reading.rowsUsed).toBe(3);
    expect((await readDataset(early, { where, labels })).groups[0]!.items.length).toBe(3);
    await expect(readDataset(late, { where, labels })).rejects.toThrow(
      "missing from all rows before",
    );
  });

  test("too many groups", async () => {
    const check = Array.from({ length: 10_001 }, (_, at) => `q${at}`);
    await expect(readDataset({ check, probability: check.map(() => 0.5) })).rejects.toThrow(
      "10000 groups",
    );
  });

  test("--skip-invalid gives the result of the clean rows, and counts the others", async () => {
    const clean = "item,probability,label / a,0.1,no";
    const dirty = `${clean} / b,1.4,yes / c,0.5,maybe`;
    const dataset = await read(dirty, { skipInvalid: true });
    expect(essence(dataset)).toEqual(essence(await read(clean)));
    expect(aside(dataset)).toEqual({ invalid: 2 });
    expect(scores(await read(dirty, { skipInvalid: true }, { malformedFails: true }))).toEqual([
      0.1,
      null,
      null,
    ]);
  });
});

describe("items, repeats and groups", () => {
  test("a row per rater is one answer, and runs are repeats", async () => {
    const dataset = await read(
      "item,run,probability,rater,label / a,1,0.9,ann,yes / a,1,0.9,bo,no / a,2,0.9,ann,yes / a,2,0.9,ann,yes / a,,,cy,no",
    );
    expect(plainItems(dataset).a).toEqual({
      scores: [0.9, 0.9],
      labels: ["yes", "no", "no"],
      passShare: 1 / 3,
    });
    expect(aside(dataset)).toEqual({ duplicate: 1 });
  });

  test("an item answered twice without a run is one item, with a warning", async () => {
    const dataset = await read("item,probability,label / a,0.9,yes / a,0.8,yes / a,,yes");
    expect(plainItems(dataset)).toEqual({
      a: { scores: [0.8, 0.9, null], labels: ["yes"], passShare: 1 },
    });
    expect(dataset.warnings.map(({ code }) => code)).toEqual(["repeats-without-run"]);
  });

  test("names that keep returning with other answers and labels are no items", async () => {
    const rows = Array.from({ length: 24 }, (_, at) => ({
      item: `n${at >> 1}`,
      probability: at / 100,
      label: at % 2,
    }));
    const dataset = await readDataset(rows);
    const { items, itemsNamed } = dataset.groups[0]!;
    expect([items.length, itemsNamed, dataset.warnings[0]?.code]).toEqual([
      24,
      false,
      "names-are-no-items",
    ]);
    expect(new Set(Array.from(items.id, (id) => dataset.itemName(id))).size).toBe(12);
    expect(essence(await readDataset(rows.toReversed()))).toEqual(essence(dataset));
  });

  test("an equal score for another kept text is another answer", async () => {
    const dataset = await read(
      "item,probability,state / a,0.9,new / a,0.9,old / a,0.9,new",
      {},
      { keep: ["state"] },
    );
    expect(dataset.groups[0]!.answers.extra?.get("state")).toEqual(["new", "old"]);
  });

  test("equal rows without an item are separate items", async () => {
    const { items } = (await read("probability,count / 0.9,3 / 0.9,3 / 0.9,0")).groups[0]!;
    expect([[...items.count], new Set(items.hash).size]).toEqual([[3, 3], 2]);
  });

  test("names whose hashes collide, or whose accents are composed differently", async () => {
    // "declinate" and "macallums" are a known collision of FNV-1a.
    const dataset = await read(
      "item,probability / declinate,0.1 / macallums,0.2 / declinate,0.1 / é,0.3 / e\u0301 ,0.3",
    );
    expect(Object.keys(plainItems(dataset)).sort()).toEqual(["declinate", "macallums", "é"]);
  });

  test("versions are text, the served model wins, and a failed call joins the only version", async () => {
    const versions = async (lines: string) =>
      (await read(lines)).groups.map(({ key }) => key.version);
    expect(await versions("model,served_model,probability / new,1.10,0.1 / new,1.1,0.2")).toEqual([
      "1.1",
      "1.10",
    ]);
    expect(await versions("version,probability / 2,0.1 / ,")).toEqual(["2"]);
  });

  test("settings can be limited to one grader", async () => {
    const dataset = await read(
      "item,grader,pred,confidence,sure / a,jev,yes,0.6, / a,owl,yes,,0.6",
      {
        map: ["owl:confidence=sure"],
        confidenceIs: ["jev:concentration", "owl:probability"],
      },
    );
    expect([scores(dataset, 0), scores(dataset, 1)]).toEqual([[0.8], [0.6]]);
  });

  test("inputs with equal keys can be kept apart", async () => {
    const sources = [
      [{ item: "a", probability: 0.1, label: 1 }],
      [{ item: "a", probability: 0.2 }],
    ];
    const dataset = await readSources(sources, {}, { apart: true });
    expect(dataset.groups.map(({ inputs, labels }) => [inputs, labels.length])).toEqual([
      [[0], 1],
      [[1], 1],
    ]);
  });

  test("files of one name in two folders are two graders", async () => {
    const files = [0.1, 0.2].map((p) => file("run.csv", `item,probability / a,${p}`));
    expect((await readDataset(files)).groups).toHaveLength(2);
  });

  test.each([
    ["2026-03-04T10:30:00+01:00", "2026-03-04T09:30:00.000Z"],
    ["2026/03/04 9:30 PM", "2026-03-04T21:30:00.000Z"],
    ["46085.5", "2026-03-04T12:00:00.000Z"],
    ["04.03.2026", "2026-03-04T00:00:00.000Z"],
    ["4-Mar-26", "2026-03-04T00:00:00.000Z"],
    ['"March 4, 2026 09:30"', "2026-03-04T09:30:00.000Z"],
    ["1772616600", "2026-03-04T09:30:00.000Z"],
    ["04/03/2026 / 0.2,25/03/2026", "2026-03-04T00:00:00.000Z"],
  ])("the time %s", async (time, expected) => {
    const { answers } = (await read(`probability,time / 0.1,${time}`)).groups[0]!;
    expect(new Date(Math.min(...answers.time!)).toISOString()).toBe(expected);
  });
});

describe("labels", () => {
  const shares = (dataset: Dataset, at = 0) =>
    Object.fromEntries(
      Object.entries(plainItems(dataset, dataset.groups[at])).map(([name, item]) => [
        name,
        item.passShare,
      ]),
    );

  test("pass and fail name the outcome; yes, no and shares name the answer", async () => {
    const dataset = await read(
      "item,probability,label / a,0.1,Pass / b,0.1,TRUE / c,0.1,0.0 / d,0.1,0.25 / e,0.1,",
      { pass: "no" },
    );
    expect(shares(dataset)).toEqual({ a: 1, b: 0, c: 1, d: 0.75, e: null });
  });

  test.each([
    ["probability,correct / 0.9,1", "correct"],
    ["answer,probability,correct / Paris,0.9,1", "correct"],
    ["answer,confidence,correct / no,0.9,1", undefined],
    ['probs,is_correct / "[0.9,0.1]",1', undefined],
  ])(
    "whether an answer was correct is a label only where it picks no class: %s",
    async (lines, label) => {
      expect((await read(lines)).reading.sources[0]!.fields.label).toBe(label);
    },
  );

  test("ratings pass from a number up, or by yes and no", async () => {
    expect(shares(await read("item,rating,label / a,2,4.0 / b,5,3", { pass: 4 }))).toEqual({
      a: 1,
      b: 0,
    });
    expect(shares(await read("item,rating,label / a,2,1 / b,5,0"))).toEqual({ a: 1, b: 0 });
  });

  test("a label serves other graders of its check, on their own scale, but not another rubric", async () => {
    const dataset = await readDataset(
      [
        { item: "a", grader: "g1", rubric: "r1", probabilities: [0.1, 0.2, 0.7], label: "z" },
        { item: "a", grader: "g2", rubric: "r1", probability: 0.6 },
        { item: "a", grader: "g2", rubric: "r2", probability: 0.6 },
      ],
      { levels: "x,y,z" },
    );
    expect([0, 1, 2].map((at) => shares(dataset, at).a)).toEqual([1, 1, null]);
  });

  test("labels that differ between graders stay with their own, with a warning", async () => {
    const dataset = await read("item,grader,probability,label / a,g1,0.5,yes / a,g2,0.5,no");
    expect([shares(dataset, 0).a, shares(dataset, 1).a]).toEqual([1, 0]);
    expect(dataset.warnings[0]?.code).toBe("labels-differ-between-graders");
  });

  test("a rater's later label stands, by time or else by file order, and can be taken back", async () => {
    const labels = file(
      "labels.csv",
      "item,rater,label,time / a,ann,yes,2026-03-05 / a,Ann,no,2026-03-04 / b,ann,yes, / b,ann,no, / c,ann,yes,2026-03-04 / c,ann,,2026-03-05",
    );
    const dataset = await read("item,probability / a,0.1 / b,0.1 / c,0.1", { labels });
    expect(shares(dataset)).toEqual({ a: 1, b: 0, c: null });
    expect(aside(dataset)).toEqual({ "replaced by the rater's later label": 3, "no label": 1 });
  });

  test("a wide sheet joins by check name, splits by its own column, and reports what did not join", async () => {
    const labels = file("labels.csv", "id,area,Scope,plan / a,web,yes,n.a. / z,web,no,");
    const dataset = await read("item,check,probability / a,scope,0.1 / a,plan,0.2 / b,plan,0.3", {
      labels,
      notApplicable: "n.a.",
      by: "area",
    });
    expect(dataset.groups.map(({ key, labels }) => [key.check, key.slice, labels.length])).toEqual([
      ["plan", { area: "" }, 0],
      ["scope", { area: "web" }, 1],
    ]);
    expect(dataset.reading.join).toEqual({
      matched: 2,
      labelsWithoutAnswer: { count: 1, examples: [{ item: "z", check: "scope" }] },
      answersWithoutLabel: { count: 1, examples: [{ item: "b", check: "plan" }] },
    });
    expect(aside(dataset)).toEqual({
      "not applicable": 2,
      "label without an answer": 1,
      "no label": 1,
    });
  });

  test("the highest sample rate stands, and the labels' source is kept", async () => {
    const labels = file(
      "labels.csv",
      "item,label,sample_rate,label_source / a,yes,0.1,Model / a,,0.3,",
    );
    const [group] = (await read("item,probability / a,0.1", { labels })).groups;
    expect([[...group!.items.sampleRate!], group!.labelSources]).toEqual([[0.3], ["model"]]);
  });

  test.each([
    ["item,label / z,yes", /No label matches an answer.*"z".*"a"/],
    ["item,label / a,yes / a,perhaps", /labels.csv, line 3: The label "perhaps"/],
    ["name,label / a,yes", /--label-map item=/],
    ["item,ann,bo / a,yes,no", /--label-map label=/],
  ])("the label file %s is refused", async (lines, message) => {
    await expect(
      read("item,probability / a,0.1", { labels: file("labels.csv", lines) }),
    ).rejects.toThrow(message);
  });
});

describe("R's NA", () => {
  test("does not merge unrelated items", async () => {
    const lines = "item,probability / a,0.5 / NA,0.1 / NA,0.9";
    await expect(read(lines)).rejects.toThrow(/line 4.*item "NA"/s);
    expect(aside(await read(lines, { skipInvalid: true }))).toEqual({ invalid: 2 });
  });

  test("is an item's name where runs and graders tell its rows apart", async () => {
    const dataset = await read(
      "item,grader,run,probability / NA,x,1,0.1 / NA,x,2,0.2 / NA,y,1,0.3",
    );
    expect(dataset.groups.map(({ items }) => dataset.itemName(items.id[0]!))).toEqual(["NA", "NA"]);
  });

  test("is no version or rubric, so a failed call stays in its group", async () => {
    const { groups } = await read("item,version,rubric,probability / a,v1,r,0.5 / b,NA,NA,NA");
    expect(groups.map(({ key, items }) => [key.version, items.length])).toEqual([["v1", 2]]);
  });
});

test("probabilities may be a NumPy array, as pandas writes it", async () => {
  const lines = "item,probabilities / a,[0.25 0.05 0.7 ] / b,[0. 0. 1.] / c,[9.e-01 0.e+00 1.e-01]";
  expect(scores(await read(lines, { levels: "x,y,z" }))).toEqual([0.7, 1, 0.1]);
  await expect(read("item,probabilities / a,[0.2 ... 0.8]")).rejects.toThrow(/not all numbers/);
});
