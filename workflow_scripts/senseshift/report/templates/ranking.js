"use strict";
// Only a page of rows is in the document at a time, and corpus text enters it as text nodes alone.
const data = JSON.parse(document.getElementById("data").textContent);
const [pair, search, more, count] = ["pair", "search", "more", "count"].map((id) => document.getElementById(id));
const headers = [...document.querySelectorAll("#ranking th")];
const FIRST_PAGE = 30;
let key = "rank";
let direction = 1;
let shown = FIRST_PAGE;

const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const fixed = (value) => value.toFixed(3);
const formats = {
  change_graded: fixed,
  apd: fixed,
  jsd: fixed,
  ci_low: (low, row) => `${fixed(low)} to ${fixed(row.ci_high)}`,
  q_value: (q) => (q < 0.001 ? "< 0.001" : fixed(q)),
  changed: (answer) => (answer ? "yes" : "no"),
  frequency_percentile: Math.round,
};
const collator = new Intl.Collator();

function element(tag, text, properties) {
  return Object.assign(document.createElement(tag), { textContent: text }, properties);
}

function cell(row, column) {
  const value = row[column];
  if (column !== "word" && column !== "warnings") {
    const format = formats[column] || String;
    return element("td", value === null ? "–" : format(value, row), { className: "number" });
  }
  const result = element("td", "");
  if (column === "word") {
    result.append(row.page ? element("a", value, { href: row.page }) : value);
  } else {
    const codes = value.split(" ").filter(Boolean);
    result.append(...codes.map((code) => element("span", code, { className: "tag", title: data.warnings[code] })));
  }
  return result;
}

function order(one, other) {
  const [a, b] = [one[key], other[key]];
  if (a === null || b === null) return (a === null) - (b === null);
  return direction * (typeof a === "string" ? collator.compare(a, b) : a - b);
}

function draw() {
  const wanted = folded(search.value.trim());
  const rows = data.pairs[pair.selectedIndex].filter((row) => folded(row.word).includes(wanted)).sort(order);
  const lines = rows.slice(0, shown).map((row) => {
    const line = element("tr", "");
    line.append(...headers.map((header) => cell(row, header.dataset.key)));
    return line;
  });
  document.querySelector("#ranking tbody").replaceChildren(...lines);
  count.textContent = `${lines.length} of ${rows.length} words`;
  more.hidden = lines.length === rows.length;
  for (const header of headers) {
    header.ariaSort = header.dataset.key !== key ? null : direction > 0 ? "ascending" : "descending";
  }
}

function restart() {
  shown = FIRST_PAGE;
  draw();
}

for (const header of headers) {
  header.addEventListener("click", () => {
    const rising = ["rank", "word", "q_value"].includes(header.dataset.key);
    direction = header.dataset.key === key ? -direction : rising ? 1 : -1;
    key = header.dataset.key;
    restart();
  });
}
search.addEventListener("input", restart);
pair.addEventListener("change", restart);
more.addEventListener("click", () => {
  shown *= 4;
  draw();
});
draw();
