"""Scripts that try an editor, in either browser."""

# Shows only an editor, which colours each word. `told` gathers what it tells of changes.
ALONE = """async ([text, options]) => {
    const { Editor } = await import(new URL("workbench/ui/editor.js", location.href));
    const highlight = (text) => [...text.matchAll(/\\w+/g)].map(
        ({ 0: word, index }) => ({ from: index, to: index + word.length, kind: `at-${index}` }));
    window.told = [];
    window.editor = new Editor("Text", (text) => told.push(text), { highlight, ...options });
    editor.value = text;
    editor.element.style.width = "400px";
    document.querySelector("main").replaceChildren(editor.element);
}"""

# What does not lie where the textarea has it, at a width and at several heights of scrolling.
MISPLACED = """async (width) => {
    const { area, element, lines } = editor;
    const frame = () => new Promise(requestAnimationFrame);
    const wrong = [];
    let tried = 0;
    const check = (what, x, y, offset) => {
        const box = area.getBoundingClientRect();
        if (y < box.top + 2 || y > box.bottom - 2) return;
        tried++;
        const found = document.caretPositionFromPoint(x, y).offset;
        if (found !== offset) wrong.push(`${what} is at ${found}, not ${offset}`);
    };
    element.style.width = `${width}px`;
    for (const share of [0, 0, 0.13, 0.5, 0.77, 1]) {
        area.scrollTop = share * area.scrollHeight;
        await frame();
        await frame();
        await frame();
        for (const word of element.querySelectorAll("[class*=at-]")) {
            const [{ left, top }] = word.getClientRects();
            check(word.textContent, left + 1, top + 8, Number(word.className.match(/\\d+/)));
        }
        for (const number of element.querySelectorAll("[data-line]")) {
            const { right, top } = number.getBoundingClientRect();
            const line = number.textContent;
            check(`line ${line}`, right + 2, top + 10, lines.start(line));
        }
    }
    return tried > 100 ? wrong : ["too little was in sight"];
}"""

PIECES = ["a b", "\tif (x)", " ", "long" * 23, "S → ε | ∅", "日本語 😀", "x-y/z,", "      ", ""]
RAGGED = "\n".join(
    " ".join(PIECES[(line * 7 + place * place) % len(PIECES)] for place in range(line % 11))
    for line in range(3000)
)
