const form = document.querySelector("#filters");
const checks = [...document.querySelectorAll(".check")];
const texts = new Map();

function textOf(check) {
  if (!texts.has(check)) {
    const parts = check.querySelectorAll(":scope > summary, .body > p:not(.rerun)");
    texts.set(check, [...parts].map((part) => part.textContent.toLowerCase()).join(" "));
  }
  return texts.get(check);
}

function filter() {
  const wanted = new FormData(form);
  const words = wanted.get("search").toLowerCase().split(/\s+/).filter(Boolean);
  const outcomes = wanted.getAll("outcome");
  for (const check of checks) {
    const { outcome, cause } = check.dataset;
    check.hidden = !(
      (outcomes.length === 0 || outcomes.includes(outcome)) &&
      ["level", "kind"].every((name) => !wanted.get(name) || wanted.get(name) === check.dataset[name]) &&
      (!wanted.has("causes") || (outcome === "fail" && cause === undefined)) &&
      words.every((word) => textOf(check).includes(word))
    );
  }
  for (const suite of document.querySelectorAll(".suite"))
    suite.hidden = !suite.querySelector(".check:not([hidden])");
  const shown = checks.filter((check) => !check.hidden).length;
  document.querySelector("#shown").value = shown < checks.length ? `${shown} of ${checks.length} shown` : "";
}

function reveal(hash) {
  const target = document.getElementById(decodeURIComponent(hash.slice(1)));
  if (!target?.matches(".check, .suite")) return;
  if (target.closest("[hidden]")) {
    form.reset();
    filter();
  }
  if (target.matches(".check")) target.open = true;
  target.scrollIntoView();
  target.querySelector("summary").focus({ preventScroll: true });
}

form.addEventListener("input", filter);
form.addEventListener("reset", () => setTimeout(filter));
form.addEventListener("submit", (event) => event.preventDefault());
document.addEventListener("click", ({ target }) => {
  const link = target.closest("a[href^='#']");
  if (!link) return;
  if (link.hash !== "#checks") return reveal(link.hash);
  form.reset();
  form.elements.kind.value = link.dataset.kind ?? "";
  form.elements.causes.checked = link.dataset.filter === "causes";
  filter();
});
document.addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target === form.elements.search) return;
  event.preventDefault();
  form.elements.search.focus();
});
addEventListener("hashchange", () => reveal(location.hash));
addEventListener("beforeprint", () => {
  for (const check of document.querySelectorAll(".check[data-outcome=fail]:not([data-cause])"))
    check.open = true;
});
// After the browser's own jump to the fragment, which takes the focus away.
addEventListener("load", () => setTimeout(reveal, 0, location.hash));
