// What is open and what is filtered. The address holds both, as in #claim-ID?show=paper-errors&q=0.92

const byId = (id) => document.getElementById(id);
const panel = byId("panel");
const fields = { q: byId("search"), show: byId("show"), section: byId("section") };
const byAnchor = new Map(remarks.map((remark) => [remark.anchor, remark]));
const problems = matching({ show: "problems" });

let filters = {};
let matches = [];
let opened = null; // the remark whose evidence is shown
let currentMark = null;

const isFiltering = () => Object.keys(filters).length > 0;
const steps = () => (isFiltering() ? matches : problems);
const remarksAt = (mark) => mark.dataset.remarks.split(" ").map((position) => remarks[position]);
const counted = (count, one, many) => `${count.toLocaleString("en")} ${count === 1 ? one : many}`;

function record(anchor, { asNewEntry }) {
  const query = isFiltering() ? `?${new URLSearchParams(filters)}` : "";
  try {
    history[asNewEntry ? "pushState" : "replaceState"]({}, "", `#${anchor}${query}`);
  } catch {
    // A page shown in a sandboxed frame may not change its address. All else still works.
  }
}

function setFilters(wanted) {
  filters = {};
  for (const [name, field] of Object.entries(fields)) {
    if (wanted[name]) filters[name] = wanted[name];
    field.value = wanted[name] ?? "";
  }
  for (const remark of matches) for (const mark of remark.marks) mark.classList.remove("match");
  matches = isFiltering() ? matching(filters) : [];
  for (const remark of matches) for (const mark of remark.marks) mark.classList.add("match");
  document.body.classList.toggle("filtering", isFiltering());
}

function setCurrent(mark) {
  currentMark?.classList.remove("current");
  currentMark = mark;
  mark?.classList.add("current");
}

/** Brings a mark to the upper part of the window, which the panel of a phone leaves free. */
function visit(mark) {
  setCurrent(mark);
  mark.scrollIntoView({ block: "nearest", inline: "nearest" });
  scrollBy(0, mark.getBoundingClientRect().top - innerHeight * 0.3);
}

function fillPanel(content, remark) {
  opened = remark;
  byId("content").replaceChildren(...content);
  byId("back").hidden = !remark;
  fields.section.hidden = Boolean(remark);
  panel.hidden = !content.length;
  panel.scrollTop = 0;
  const position = steps().indexOf(remark);
  const [one, many] = isFiltering() ? ["match", "matches"] : ["problem", "problems"];
  const total = counted(steps().length, one, many);
  byId("position").textContent = position < 0 ? total : `${position + 1} of ${total}`;
  byId("next").disabled = byId("previous").disabled = !steps().length;
}

function showList() {
  setCurrent(null);
  fillPanel(isFiltering() ? listOf(matches) : [], null);
}

function showEvidence(shown, mark) {
  setCurrent(mark);
  fillPanel(shown.map((remark) => evidenceOf(remark, mark, visit)), shown[0]);
}

/** Opens a remark at the first place where it is marked with its own verdict. */
function goTo(remark, { scroll }) {
  const mark = remark.marks.find((one) => one.classList.contains(remark.state)) ?? remark.marks[0];
  showEvidence([remark], mark);
  if (mark && scroll) visit(mark);
}

function step(direction) {
  const inOrder = direction > 0 ? steps() : [...steps()].reverse();
  const isAhead = (remark) => !opened || direction * (remark.position - opened.position) > 0;
  const remark = inOrder.find(isAhead) ?? inOrder[0];
  if (!remark) return;
  record(remark.anchor, { asNewEntry: !opened });
  goTo(remark, { scroll: true });
}

function filterBy(wanted, options) {
  setFilters(wanted);
  record("", options);
  showList();
}

function closePanel() {
  const mark = currentMark;
  if (!opened) setFilters({});
  record("", { asNewEntry: false });
  setCurrent(null);
  fillPanel([], null);
  mark?.focus({ preventScroll: true });
}

function openMark(mark) {
  const shown = remarksAt(mark);
  record(shown[0].anchor, { asNewEntry: false });
  showEvidence(shown, mark);
  const [own, sheet] = [mark.getBoundingClientRect(), panel.getBoundingClientRect()];
  if (own.right > sheet.left && own.bottom > sheet.top) visit(mark);
}

function parsed(hash) {
  const [anchor, query] = hash.slice(1).split("?");
  return { anchor, wanted: Object.fromEntries(new URLSearchParams(query)) };
}

function follow(link) {
  const { anchor, wanted } = parsed(link.hash);
  if (!anchor) return filterBy(wanted, { asNewEntry: true });
  record(anchor, { asNewEntry: true });
  if (byAnchor.has(anchor)) return goTo(byAnchor.get(anchor), { scroll: true });
  const target = byId(anchor) ?? byId("paper");
  target.tabIndex = -1;
  target.focus({ preventScroll: true });
  target.scrollIntoView();
}

function readAddress({ scroll }) {
  const { anchor, wanted } = parsed(location.hash);
  setFilters(wanted);
  if (byAnchor.has(anchor)) return goTo(byAnchor.get(anchor), { scroll });
  showList();
  if (scroll) byId(anchor)?.scrollIntoView();
}

function onClick(event) {
  const link = event.target.closest("[data-remarks], a[href^='#']");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (link.dataset.remarks) openMark(link);
  else follow(link);
  if (!byId(link.hash?.slice(1))) panel.focus({ preventScroll: true });
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "Escape") return closePanel();
  if (event.target.matches("input, select")) return;
  if (event.key === "Enter" && event.target.matches("math [data-remarks]")) onClick(event);
  if (event.key === "n") step(1);
  if (event.key === "p") step(-1);
  if (event.key === "/") {
    event.preventDefault();
    fields.q.select();
  }
}

for (const [position, remark] of remarks.entries()) Object.assign(remark, { position, marks: [] });
for (const mark of document.querySelectorAll("[data-remarks]")) {
  for (const remark of remarksAt(mark)) remark.marks.push(mark);
}
for (const section of new Set(remarks.map((remark) => remark.section))) {
  if (section) fields.section.add(new Option(section, section));
}
for (const [name, field] of Object.entries(fields)) {
  field.addEventListener("input", () => filterBy({ ...filters, [name]: field.value }, { asNewEntry: false }));
}
fields.q.addEventListener("keydown", (event) => event.key === "Enter" && step(event.shiftKey ? -1 : 1));
byId("tools").addEventListener("submit", (event) => event.preventDefault());
byId("next").addEventListener("click", () => step(1));
byId("previous").addEventListener("click", () => step(-1));
byId("close").addEventListener("click", closePanel);
byId("back").addEventListener("click", () => {
  const everything = { show: problems.length ? "problems" : "all" };
  filterBy(isFiltering() ? filters : everything, { asNewEntry: false });
  panel.focus({ preventScroll: true });
});
document.addEventListener("click", onClick);
document.addEventListener("keydown", onKey);
// An entry with a state was visited before, and the browser brings back its place itself.
addEventListener("popstate", (event) => readAddress({ scroll: !event.state }));
byId("tools").hidden = false;
readAddress({ scroll: !history.state });
history.replaceState({}, "");
