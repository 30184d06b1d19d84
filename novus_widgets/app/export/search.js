// The search box of a site without Python. ranking.js picks the cards, and they are copied from
// further down the page.

const searchForm = document.getElementById("search");
if (searchForm) {
  const MOST_HITS = 8;
  const index = JSON.parse(document.getElementById("index").textContent);
  const copyOf = ([id, game], open) => {
    const card = document.querySelector(`.output details[data-card="${CSS.escape(id)}"]`).cloneNode(true);
    card.querySelector("summary").prepend(`${game} · `);
    return Object.assign(card, { open });
  };
  const show = () => {
    const query = document.getElementById("query").value.trim();
    const { game, isUnanswered, found, nearMisses } = findCards(query, index);
    const hits = found.slice(0, MOST_HITS).map((card, place) => copyOf(card, place === 0 && !isUnanswered));
    if (isUnanswered) hits.unshift(document.getElementById(`not-covered-${game ?? ""}`).content.cloneNode(true));
    document.getElementById("hits").replaceChildren(...hits);
    const fold = document.getElementById("near-misses");
    fold.hidden = !nearMisses.length;
    fold.lastElementChild.replaceChildren(...nearMisses.map((card) => copyOf(card, false)));
    const status = searchForm.querySelector("[role=status]");
    status.textContent = query && !hits.length ? status.dataset.nothing : "";
  };
  searchForm.addEventListener("input", show);
  searchForm.addEventListener("submit", (event) => event.preventDefault());
  addEventListener("pageshow", show);
}
