// `.sand` text, read and written as the native library does.
import type { Grid } from "./grid.js";
import type { Material } from "./kit.js";

export interface SandFile {
    readonly grid: Grid;
    readonly warning: string | undefined;
}

/** Larger than any browser simulates at an interactive rate. */
const maxCells = 4096 * 4096;

/** Four bytes for each cell, and as much again for line ends and trailing spaces. */
const maxFileBytes = 8 * maxCells;

/** UTF-16 is recognised by its byte order mark, or by the zero byte of its first character. */
function decodeText(bytes: Uint8Array): string {
    const [first, second] = bytes;
    const isLittleEndian = second === 0 || (first === 0xff && second === 0xfe);
    const isBigEndian = first === 0 || (first === 0xfe && second === 0xff);
    return new TextDecoder(isLittleEndian ? "utf-16le" : isBigEndian ? "utf-16be" : "utf-8").decode(bytes);
}

/** Throws an Error that names the file and the cause. */
export async function readSandFile(file: File, materials: readonly Material[]): Promise<SandFile> {
    if (file.size > maxFileBytes) {
        throw new Error(`${file.name}: not a .sand file that the page can open: it has ${file.size} bytes, ` +
            `and the limit is ${maxFileBytes}`);
    }
    // Some old editors pad a text file with zero bytes or Ctrl+Z.
    // oxlint-disable-next-line no-control-regex
    const text = decodeText(new Uint8Array(await file.arrayBuffer())).replace(/(?<=[^\0\x1A])[\0\x1A]+$/, "");
    // oxlint-disable-next-line no-control-regex
    if (/[\0-\x08\v\f\x0E-\x1F\uFFFD]/.test(text)) {
        throw new Error(`${file.name}: not a .sand file: it has binary data, or is neither UTF-8 nor UTF-16`);
    }
    return readSand(text, file.name, materials);
}

/** Throws an Error that gives the file, line and column. */
export function readSand(text: string, name: string, materials: readonly Material[]): SandFile {
    const lines = text.replaceAll("\uFEFF", "").split(/\r\n|\r|\n/).map((line) => line.trimEnd());
    while (lines.at(-1) === "") {
        lines.pop();
    }
    const first = lines.findIndex((line) => line !== "");
    if (first < 0) {
        throw new Error(`${name}: it is empty, but must hold a row of cells`);
    }
    // Characters are checked before the size, since text of another format has no grid size.
    const ids = new Map(materials.map((material, id) => [material.symbol, id]));
    const rows = lines.slice(first).map((line, y) => Array.from(line, (symbol, x) => {
        const id = ids.get(symbol);
        if (id === undefined) {
            const cause = `line ${first + y + 1}, column ${x + 1}: unknown character '${symbol}'`;
            throw new Error(`${name}: ${y === 0 && x === 0 ? "not a .sand file of these materials: " : ""}${cause}`);
        }
        return id;
    }));
    const width = rows.reduce((widest, row) => Math.max(widest, row.length), 0);
    if (width * rows.length > maxCells) {
        throw new Error(`${name}: it is ${width}x${rows.length}, and the page's limit is ${maxCells} cells`);
    }
    const cells = new Uint16Array(width * rows.length);
    rows.forEach((row, y) => cells.set(row, y * width));

    const short = rows.findIndex((row) => row.length < width);
    const warning = `${name}: line ${first + short + 1} is short; short rows are filled with empty cells`;
    return {
        grid: { width, height: rows.length, cells, needsShades: true },
        warning: short < 0 ? undefined : warning,
    };
}

export function writeSand(grid: Grid, materials: readonly Material[]): string {
    const lines: string[] = [];
    for (let y = 0; y < grid.height; y++) {
        const row = grid.cells.subarray(y * grid.width, (y + 1) * grid.width);
        lines.push(Array.from(row, (cell) => materials[cell & 0xff]?.symbol).join(""), "\n");
    }
    return lines.join("");
}
