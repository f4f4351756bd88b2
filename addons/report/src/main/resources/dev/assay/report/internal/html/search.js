// biome-ignore-all lint/correctness/noUnusedVariables: page.js follows in the same script.
// Finds words in what a check shows. A match in its folded part is quoted in its row, so that none
// is unexplained.

function searchIndex(check) {
  const part = (element) => {
    const text = element.matches("td.string") ? `'${element.textContent}'` : element.textContent;
    const isFact = element.matches(".facts b");
    return {
      lower: text.toLowerCase(),
      quote: isFact ? element.parentElement.textContent : text,
      isId: isFact && text === check.id,
    };
  };
  const index = () => ({
    row: [...check.element.querySelectorAll("summary :is(.badge, .name, .message, .since)")]
      .map((e) => e.textContent)
      .join(" ")
      .toLowerCase(),
    // The SQL names every column of the table, and so would match nearly any search.
    details: [
      ...check.element.querySelectorAll(
        ".details :is(p, li, th, td, .facts b):not(.facts, .sql *, figure *)",
      ),
    ].map(part),
  });
  check.index ??= index();
  return check.index;
}

/** The texts in a check's details that hold the words which its row lacks, or null if a word is nowhere. */
function findWords(check, words) {
  const quotes = new Set();
  for (const word of words) {
    const { row, details } = searchIndex(check);
    if (row.includes(word)) continue;
    // An id's random digits would match short words and numbers by chance.
    const found = details.find((part) =>
      part.isId ? part.lower === word : part.lower.includes(word),
    );
    if (!found) return null;
    quotes.add(found.quote);
  }
  return [...quotes];
}

function showQuotes(check, quotes) {
  check.note?.remove();
  if (quotes.length === 0) return;
  check.note = Object.assign(document.createElement("span"), {
    className: "found",
    textContent: `In the details: ${quotes.join(" · ")}`,
  });
  check.element.querySelector(".what").append(check.note);
}
