// What a setter asks of a verified package.

/** @typedef {{catches: {solution: number, test: number}[], duplicates: number[][]}} Review */

/** Cases are its rows, since there are many more of them than submissions. @param {Problem} problem */
function caseMatrix({suite, judged}) {
    const titles = judged.map((entry) => heading("col", element("span", "upright", entry.name)));
    const body = element("tbody", "", ...suite.cases.map(({name}, test) => element("tr", "",
        heading("row", link(name, () => openDetails("", name))),
        ...judged.map((entry) => {
            const result = entry.cases[test];
            const cell = element("td", toneOf(result.verdict), result.verdict === "SKIP" ? "–" : result.verdict);
            cell.title = `${entry.name} on ${name}: ${cost(result)}`;
            return onClick(cell, () => openDetails(entry.name, name));
        }))));
    const table = element("table", "", element("thead", "", element("tr", "", heading("col", "Case"), ...titles)),
        walkable(body));
    return element("div", "scroll", named("matrix", table));
}

/** @param {Problem} problem @returns {HTMLElement[]} */
function reviewSections(problem) {
    const {review, suite, entries, results: {validation}} = problem;
    if (!review || !validation) return [];
    /** @param {number} test */
    const nameOf = (test) => suite.cases[test].name;
    const catches = review.catches.map(({solution, test}) => element("li", "",
        link(entries[solution].name, () => openDetails(entries[solution].name, nameOf(test))),
            element("span", "", nameOf(test))));
    const duplicates = review.duplicates.map((same) => same.map(nameOf).join(" = ")).join("\n");
    const checked = `${counted(validation.validators, "validator")} ran on ${counted(validation.cases, "case")}`;
    const isSmall = suite.cases.length * entries.length <= 5000;
    const wide = [
        named("validation", section("Test data", checked, ...fact("Not valid", validation.faults.join("\n\n")),
            ...fact("Warnings", validation.warnings.join("\n\n")))),
        section("Submissions against cases", "", disclosure(["The table"], () => caseMatrix(problem), isSmall)),
    ];
    for (const part of wide) part.classList.add("wide");
    return [
        section("Caught by one case only", catches.length ? "" : "No submission is.",
            named("catches", element("ul", "pairs", ...catches))),
        named("duplicates", section("Duplicate cases", duplicates ? "each ran once" : "There are none.",
            ...duplicates ? [verbatim(duplicates)] : [])),
        ...wide,
    ];
}
