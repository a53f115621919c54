import type { Zip } from "./zip.js";

const MERGED = /<(?:\w+:)?mergeCell [^>]*?ref="([A-Z]+)(\d+):[A-Z]+(\d+)"/g;

/** From 1, for `A`. */
export function columnNumber(letters: string): number {
  return Array.from(letters).reduce((sum, letter) => 26 * sum + letter.charCodeAt(0) - 64, 0);
}

/**
 * A cell merged down several rows is stored in the first, and reads as the value of each. One
 * merged across columns is nearly always a title, and stays a single cell.
 */
export async function fillMergedCells(rows: unknown[][], zip: Zip, sheet: number): Promise<void> {
  const xml = await sheetXml(zip, sheet);
  for (const [, letters, first, last] of xml.matchAll(MERGED)) {
    const column = columnNumber(letters!) - 1;
    const [top, ...below] = rows.slice(Number(first) - 1, Number(last));
    if (top?.[column] === undefined) continue;
    // A row with nothing else in it is only there to make the cell taller.
    for (const row of below) if (row.some((cell) => cell !== null)) row[column] = top[column];
  }
}

async function sheetXml(zip: Zip, sheet: number): Promise<string> {
  const text = async (name: string) => (zip.sizes.has(name) ? String(await zip.unpack(name)) : "");
  const ids = (await text("xl/workbook.xml")).matchAll(/<(?:\w+:)?sheet [^>]*?:id="([^"]+)"/g);
  const id = [...ids][sheet]?.[1];
  const links = (await text("xl/_rels/workbook.xml.rels")).split("<");
  const link = links.find((element) => element.includes(` Id="${id}"`));
  return text(`xl/${/Target="(?:\/xl\/)?([^"]+)"/.exec(link ?? "")?.[1]}`);
}
