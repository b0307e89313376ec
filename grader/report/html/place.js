// Where the reader is on the page. Each step of the history keeps that, since a browser restores only the window.

/** @typedef {{window: number, boxes: number[][], rows: number, row: string}} Place */

const scrollingBoxes = () => [...byId("view").querySelectorAll(".scroll, #hardest")];

function savePlace() {
    /** @type {Place} */
    const place = {window: scrollY, boxes: scrollingBoxes().map((box) => [box.scrollLeft, box.scrollTop]),
        rows: 0, row: "", ...page.shown?.table?.place()};
    if (JSON.stringify(place) !== JSON.stringify(history.state)) history.replaceState(place, "");
}

/** A link has no place, and leads to the row of its student. @param {State} state */
function restorePlace(state) {
    /** @type {Place | null} */
    const place = history.state;
    page.shown?.table?.returnTo(place ?? {rows: 0, row: state.student});
    if (!place) return;
    scrollingBoxes().forEach((box, at) => box.scrollTo(place.boxes[at]?.[0] ?? 0, place.boxes[at]?.[1] ?? 0));
    scrollTo(0, place.window);
}

function keepPlaces() {
    history.scrollRestoration = "manual";
    let timer = 0;
    // Browsers limit how often the history may change.
    document.addEventListener("scroll", () => {
        clearTimeout(timer);
        timer = setTimeout(savePlace, 150);
    }, true);
    addEventListener("beforeunload", savePlace);
}
