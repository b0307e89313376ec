// A student's own code, with the lines that an error names marked.

/**
 * @typedef {{path: string, text: string, first_line?: number, lines_after?: number,
 *     cells?: {number: number, line: number}[]}} Source
 * @typedef {[file: number, line: number]} Mark
 */

/** A notebook's lines count from the start of their cell. @param {Source} source @param {number[]} marked */
function listing({path, text, first_line: first = 1, lines_after: after = 0, cells = []}, marked) {
    const box = element("div", "code");
    const cellStarts = new Set(cells.map(({line}) => line));
    /** @param {number} count */
    const gap = (count) => count ? [element("p", "quiet", `${counted(count, "line")} not kept`)] : [];
    let start = cells[0]?.line ?? 1;
    /** @type {HTMLElement | undefined} */
    let firstNamed;
    box.append(...gap(first - 1));
    for (const [at, line] of text.replace(/\r?\n$/, "").split(/\r?\n/).entries()) {
        const number = first + at;
        if (cellStarts.has(number)) start = number;
        if (cellStarts.has(number + 1)) {
            box.append(element("p", "cell", line.replace("# ", "")));
        } else if (number >= start) {
            const row = element(marked.includes(number) ? "mark" : "div", "line", line);
            row.dataset.number = String(number - start + 1);
            if (number === marked[0]) firstNamed = row;
            box.append(row);
        }
    }
    box.append(...gap(after));
    box.tabIndex = 0;
    box.setAttribute("role", "group");
    box.setAttribute("aria-label", `Source of ${path}`);
    // It has no size until it is shown.
    const shown = new ResizeObserver(() => {
        if (!box.clientHeight) return;
        if (firstNamed) box.scrollTop = firstNamed.offsetTop - box.clientHeight / 2;
        shown.disconnect();
    });
    shown.observe(box);
    return box;
}

/** The files with a mark are open, or else the first. @param {Entry | undefined} entry @param {Mark[]} [marks] */
function sourcePanel(entry, marks = []) {
    if (!entry?.sources?.length) return [];
    const {sources} = entry;
    const opened = marks.length ? [...new Set(marks.map(([file]) => file))] : [0];
    /** @param {number} file */
    const linesOf = (file) => listing(sources[file], marks.filter(([own]) => own === file).map(([, line]) => line));
    return [element("div", "sources",
        ...opened.map((file) => element("div", "", element("h3", "", sources[file].path), linesOf(file))),
        ...[...sources.keys()].filter((file) => !opened.includes(file))
            .map((file) => disclosure([sources[file].path], () => linesOf(file))))];
}
