// What the panel shows: evidence, or a list. Text only ever enters the page as text.

const LISTED_AT_ONCE = 100;
const KEY_FACTS = ["Printed", "Observed"];

function element(tag, className, ...content) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...content.filter(Boolean));
  return node;
}

function linkTo(remark, ...content) {
  const link = element("a", "", ...content);
  link.href = `#${remark.anchor}`;
  return link;
}

function verdictOf({ state }) {
  return element("span", `verdict ${state}`, `${states[state].sign} ${states[state].label}`);
}

function subjectOf(remark) {
  return [remark.subject, " ", remark.case && element("span", "case", remark.case)];
}

function factsOf(remark) {
  const list = element("dl", "facts");
  for (const [label, text] of remark.facts.map((position) => facts[position])) {
    const description = element("dd", "", text);
    description.classList.toggle("strong", KEY_FACTS.includes(label));
    description.classList.toggle("fails", !label && text.endsWith("fails)"));
    if (label) list.append(element("dt", "", label));
    list.append(description);
  }
  return list;
}

/** Each image is stored once, in the appendix. */
function figureOf(number) {
  return element("figure", "", ...document.getElementById(`figure-${number}`).cloneNode(true).children);
}

function placesOf(marks, visit) {
  if (marks.length < 2) return null;
  const places = element("p", "places quiet", `Marked in ${marks.length} places:`);
  for (const [position, mark] of marks.entries()) {
    const button = element("button", "", String(position + 1));
    button.title = mark.getAttribute("title");
    button.addEventListener("click", () => visit(mark));
    places.append(button);
  }
  return places;
}

function evidenceOf(remark, mark, visit) {
  const holdsHere = mark && states[remark.state].isProblem && !states[mark.classList[1]].isProblem;
  return element(
    "article",
    "evidence",
    element("p", "meaning", verdictOf(remark), " ", states[remark.state].meaning),
    holdsHere && element("p", "", "This number holds. Another number of the same claim does not."),
    element("h2", "", ...subjectOf(remark)),
    remark.name && element("p", "quiet", linkTo(remark, remark.name)),
    factsOf(remark),
    placesOf(remark.marks, visit),
    ...(remark.figures ?? []).map(figureOf),
  );
}

function itemOf(remark) {
  const number = remark.printed && element("b", "", ` ${remark.printed}`);
  const subject = element("span", "subject", ...subjectOf(remark));
  const place = element("span", "quiet", remark.place);
  return element("li", "", linkTo(remark, verdictOf(remark), number, subject, place));
}

function listOf(matches) {
  const list = element("ul", "matches");
  const more = element("button", "", "Show more");
  function extend() {
    const shown = list.children.length;
    list.append(...matches.slice(shown, shown + LISTED_AT_ONCE).map(itemOf));
    more.hidden = list.children.length === matches.length;
  }
  more.addEventListener("click", extend);
  extend();
  return [list, more, matches.length ? "" : element("p", "", "Nothing fits this search and these filters.")];
}
