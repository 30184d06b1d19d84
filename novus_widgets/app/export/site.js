// The export's pages: charts, the odds look-up, and fitting the GM screen to its paper.

if (window.Plotly) {
  window.novusPlotly = window.Plotly;
  watchCharts(document.body).update();
}

const lookUp = document.getElementById("look-up");
if (lookUp) {
  const tables = JSON.parse(document.getElementById("tables").textContent);
  const chosen = (id) => document.getElementById(id).selectedIndex;
  const show = () => {
    const { answers, grid } = tables[chosen("rules")];
    document.getElementById("answer").innerHTML = answers[grid[chosen("bonus")][chosen("tn")]];
  };
  lookUp.addEventListener("change", show);
  addEventListener("pageshow", show); // by then the browser has put back earlier choices
}

// Fonts differ and house rules add rows, so each sheet gets the largest type that fits.
// If even the smallest does not, it runs on to another page and nothing is cut off.
for (const sheet of document.querySelectorAll(".sheet")) {
  const PAPER_PX = (250 / 25.4) * 96;
  sheet.classList.add("on-paper");
  for (let points = 10; points >= 5.5; points -= 0.1) {
    sheet.style.setProperty("--type", `${points}pt`);
    if (sheet.offsetHeight <= PAPER_PX && sheet.scrollWidth <= sheet.clientWidth) break;
  }
  sheet.classList.remove("on-paper");
}
