const form = document.querySelector("#filters");
const dialog = document.querySelector("#evidence");
const columns = [...document.querySelectorAll("[data-evidence]")];
const unpacked = new Map();

function filter() {
  const words = form.elements.search.value.toLowerCase().split(/\s+/).filter(Boolean);
  for (const row of document.querySelectorAll("#matrix tr[id]")) {
    const text = row.cells[0].textContent.toLowerCase();
    const same = form.elements.differences.checked && !("differs" in row.dataset);
    row.hidden = same || !words.every((word) => text.includes(word));
  }
  for (const suite of document.querySelectorAll("#matrix tbody"))
    suite.hidden = !suite.querySelector("tr[id]:not([hidden])");
}

async function unpack(column) {
  const base64 = column.dataset.evidence.replaceAll("-", "+").replaceAll("_", "/");
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  return new Map(
    await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json(),
  );
}

async function show(column, id) {
  if (!unpacked.has(column)) unpacked.set(column, unpack(column));
  const evidence = (await unpacked.get(column)).get(id);
  if (!evidence) return;
  // Rendered, and so escaped, by the same templates as the rest of the page.
  dialog.querySelector(".body").innerHTML = evidence;
  dialog.querySelector("#whose").textContent = column.dataset.label;
  dialog.dataset.column = columns.indexOf(column);
  if (!dialog.open) dialog.showModal();
}

form.addEventListener("input", filter);
form.addEventListener("submit", (event) => event.preventDefault());
document.addEventListener("click", ({ target }) => {
  if (target.matches("button[data-column]"))
    show(columns[target.dataset.column], target.dataset.id ?? target.closest("tr").id);
  else if (target.matches("dialog a[href^='#']")) show(columns[dialog.dataset.column], target.hash.slice(1));
});
