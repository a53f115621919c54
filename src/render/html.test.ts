import { expect, test } from "vitest";
import { documentAround } from "../testing/documents.js";
import { intervalChart } from "./charts/intervals.js";
import type { Chart } from "./charts/chart.js";
import { percent } from "./format.js";
import { toHtml } from "./html.js";

const tagsOf = (html: string) => html.match(/<\/?[a-z0-9]+/g);

test.each(["</style><script>go()</script>", '"><img src=x onerror=go()>', "$& $' $`"])(
  "%j adds no element to the page",
  async (name) => {
    const html = await toHtml(documentAround(name));
    expect(tagsOf(html)).toEqual(tagsOf(await toHtml(documentAround("plain"))));
  },
);

test("a chart is drawn the same whatever its view drew before", async () => {
  const chart = (rows: number, high: number) =>
    intervalChart({
      title: "",
      howToRead: "",
      axisTitle: "Share",
      axisFormat: "%",
      format: percent,
      rows: Array.from({ length: rows }, (_, row) => ({
        label: `${row}`,
        estimate: { value: 0.1, low: 0, high },
      })),
    });
  const lastDrawing = async (charts: Chart[]) => {
    const html = await toHtml({
      title: "",
      answer: "",
      nextStep: null,
      blocks: [{ type: "charts", charts }],
    });
    // Ticks that survive from the last drawing come in another order.
    return html.slice(html.lastIndexOf("<svg")).split("<").sort();
  };
  expect(await lastDrawing([chart(5, 0.9), chart(2, 0.2)])).toEqual(
    await lastDrawing([chart(2, 0.2)]),
  );
});
