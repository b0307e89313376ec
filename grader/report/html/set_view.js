// The view of a whole set: its problems, and each student's total.

/** @typedef {TotalData & {index: number, label: string, points: Map<string, number | null>}} Total */

/** @param {Problem} problem */
function problemOutline({entries, results, review}) {
    const accepted = entries.filter((entry) => entry.verdict === "AC").length;
    if (!review) return [`${accepted} of ${entries.length} accepted, median score ${medianScore(entries)}`];
    const broken = entries.filter((entry) => entry.as_promised === false || entry.verdict === "JE").length;
    const isInvalid = Boolean(results.validation?.faults.length);
    const kept = entries.filter((entry) => entry.as_promised).length;
    return [element("span", `badge ${broken || isInvalid ? "bad" : "good"}`, broken || isInvalid ? "FAIL" : "PASS"),
        ` ${kept} of ${entries.length} as promised${isInvalid ? "; the data is not valid" : ""}`];
}

/** @param {SetData} set */
function problemsSection(set) {
    const list = named("problems", element("ul", "pairs", ...page.problems.map((problem) => element("li", "",
        link(problem.name, () => openProblem(problem.name)), element("span", "", ...problemOutline(problem))))));
    const broken = (set.broken ?? []).flatMap(({name, message}) =>
        fact(`${name} is broken, and was left out`, message));
    const made = section("Problems", "", list, ...broken);
    made.classList.add("wide");
    return made;
}

/** @param {Problem} problem @param {number | null} points @returns {Column<Total>} */
function problemColumn(problem, points) {
    const entries = new Map(problem.entries.map((entry) => [entry.name, entry]));
    const full = points ?? problem.entries[0]?.max_score;
    return {
        title: problem.name,
        id: `problem:${problem.name}`,
        note: outOf(full),
        key: (total) => total.points.get(problem.name) ?? null,
        cell(total) {
            const [entry, score] = [entries.get(total.name), total.points.get(problem.name) ?? null];
            const isBlank = score === null || entry?.label === "missing";
            const cell = isBlank ? element("td", "quiet", entry?.label ?? "–") :
                element("td", scoreTone(score, full ?? 0, entry?.verdict !== "AC"), String(score));
            return onClick(cell, () => openProblem(problem.name, total.name));
        },
    };
}

/** @param {Total | undefined} total @param {string} name @returns {Details} */
function totalDetails(total, name) {
    if (!total) return notFound(name);
    const lines = page.problems.flatMap((problem) => {
        const entry = problem.entries.find((one) => one.name === name);
        const points = total.points.get(problem.name) ?? "–";
        const outline = entry && ` score ${points}, ${entry.passed} of ${entry.total} passed`;
        return entry ? element("li", "", link(problem.name, () => openProblem(problem.name, name)),
            element("span", "", badge(entry.label), outline ?? "")) : [];
    });
    const score = scoreWords(total);
    return {title: name, parts: [element("p", "", badge(total.label), ` ${score}`), element("ul", "pairs", ...lines)]};
}

/** @param {SetData} set @returns {View} */
function setView(set) {
    const totals = set.totals.map((total, index) => ({...total, index, points: new Map(Object.entries(total.scores)),
        label: total.verdict === "SKIP" && !total.reason && total.score !== null ? "incomplete" : labelOf(total)}));
    const failsIn = new Map(page.problems.map((problem) => [problem.name,
        new Set(problem.entries.filter((entry) => entry.verdict !== "AC").map((entry) => entry.name))]));
    /** @type {Column<Total>[]} */
    const columns = [
        nameColumn,
        {title: "Verdict", key: (total) => total.label, cell: (total) => element("td", "left", badge(total.label))},
        scoreColumn(totals),
        ...page.problems.map((problem, at) => problemColumn(problem, set.problems[at].points)),
    ];
    const table = totals.length ? filteredTable("Students", totals, columns, [
        {key: "verdict", title: "Verdict", options: distinct(totals.map((total) => total.label)),
            accepts: (total, label) => total.label === label},
        {key: "group", title: "Fails in", options: [...failsIn.keys()],
            accepts: (total, name) => Boolean(failsIn.get(name)?.has(total.name))},
    ]) : undefined;
    return {
        title: set.name,
        subtitle: counted(set.problems.length + (set.broken?.length ?? 0), "problem"),
        figures: table ? {"Students": totals.length, "Missing": totals.filter((total) => total.reason).length,
            "Median score": medianScore(totals)} : {},
        parts: [problemsSection(set), ...table ? [table.element] : []],
        table,
        details: (state) => totalDetails(totals.find(({name}) => name === state.student), state.student),
    };
}
