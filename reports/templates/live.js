const status = document.querySelector("#status");
const finish = document.querySelector("#finish");
let shown = "";

function ended(message) {
  finish.disabled = true;
  status.hidden = false;
  status.textContent ||= message;
}

async function refresh() {
  try {
    const state = await (await fetch("state")).text();
    // Rendered, and so escaped, by the same templates as the rest of the page.
    if (state !== shown) document.querySelector("#state").innerHTML = state;
    shown = state;
    setTimeout(refresh, 700);
  } catch {
    ended("The run has ended. The terminal says where its report is.");
  }
}

finish.addEventListener("click", async () => ended(await (await fetch("finish", { method: "POST" })).text()));
refresh();
