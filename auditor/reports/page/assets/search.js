"use strict";
// Which remarks fit a search and the filters.

const { states, remarks, facts } = JSON.parse(document.getElementById("lookup").textContent);

const RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹";
const NUMBER = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/;
// In order. They turn the ways in which papers, LaTeX and the clipboard spell a number into 6.4e-10.
const RESPELLINGS = [
  [/[⁺⁻]?[⁰¹²³⁴-⁹]+/g, (power) => `^${power}`],
  [/[⁰¹²³⁴-⁹]/g, (digit) => RAISED.indexOf(digit)],
  [/[−–‐‑⁻]/g, "-"],
  [/⁺/g, "+"],
  [/[！-～]/g, (fullWidth) => fullWidth.normalize("NFKC")],
  [/\\times|\\cdot/g, "×"],
  [/\\num|\\[,;! ]|\\(?=%)|[${}()]/g, ""],
  [/(?<=\d)\s(?=\d{3}(?!\d))/g, ""],
  [/(?<=\d)·(?=\d)(?!10\^)/g, "."],
  [/(?<=[\d.])\s*[×x*·⋅]\s*10\s*(?:\^|\*\*)?\s*([-+]?)\s*(?=\d)/g, "e$1"],
  [/^([-+]?)10(?:\^|\*\*)\s*/, (_, sign) => `${sign}1e`],
  [/^\p{L}*\s*[<>≤≥=~∼≈]+\s*|\s*%$/gu, ""],
];

/** The values that a text may mean, or none if it is no number. 1,234 may mean two. */
function valuesOf(text) {
  let spelled = text;
  for (const [pattern, replacement] of RESPELLINGS) spelled = spelled.replace(pattern, replacement);
  const readings = [spelled.replace(/(?<=\d),(?=\d{3}(?!\d))/g, ""), spelled.replace(",", ".")];
  const values = readings.filter((reading) => NUMBER.test(reading)).map(Number);
  if (text.endsWith("%")) values.push(...values.map((value) => Number((value / 100).toPrecision(15))));
  if (!/^[-+]/.test(spelled)) values.push(...values.map((value) => -value));
  return values;
}

function wordsOf(remark) {
  const { subject, name, printed, reason, place, section } = remark;
  remark.words ??= [subject, name, printed, reason, place, section].join(" ").toLowerCase();
  return remark.words;
}

/** A number is compared by its value, so 0.5 finds .50 and not 10.55. */
function testFor(term) {
  const values = valuesOf(term);
  if (!values.length) return (remark) => wordsOf(remark).includes(term);
  return (remark) => remark.numbers.some((number) => values.includes(Number(number)));
}

/** What must all be found: the words of a query, and each number of a pair or range. */
function termsOf(query) {
  if (valuesOf(query).length) return [query];
  const ends = query.split(/(?<=[\d%])\s*(?:[-–]+|to)\s*/);
  if (ends.every((end) => valuesOf(end).length)) return ends;
  return query.split(/\s+|±|\+\/?-|\\pm/).filter(Boolean);
}

function isShown(remark, show) {
  if (show === "problems") return states[remark.state].isProblem;
  return ["", "all", remark.state, remark.standing].includes(show);
}

function matching({ q = "", show = "", section = "" }) {
  const tests = termsOf(q.trim().toLowerCase()).map(testFor);
  return remarks.filter(
    (remark) =>
      isShown(remark, show) && (!section || remark.section === section) && tests.every((test) => test(remark)),
  );
}
