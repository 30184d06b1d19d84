// The rule search for a site without Python. reference/ranking.py computed the weight of every word
// on every card, and this adds them up in the same way. The cards themselves are further down the
// page.

function scoresIn({ fillers, stems, rarity, weights, phrases, titles, popularity }, words) {
  const own = (table, key) => (Object.hasOwn(table, key) ? table[key] : undefined);
  const sum = (items, of) => items.reduce((total, each) => total + of(each), 0);
  // A word that is on no card may be a known one with another ending, or half typed.
  const asked = [...new Set(words)].filter((word) => !fillers.includes(word)).map((word) => {
    const isNear = (known) => (known.length > 3 && word.startsWith(known)) || (word.length > 2 && known.startsWith(word));
    return (own(stems, word) ? [word] : Object.keys(stems).filter(isNear)).map((known) => stems[known]).filter((stem) => own(rarity, stem));
  });
  const matched = (counts) => sum(asked, (each) => Math.max(0, ...each.map((stem) => rarity[stem] * counts(stem))));
  const named = own(titles, words.join(" ")) ?? [];
  return phrases.map((its, card) => {
    const byPhrase = its.map(([phrase, weight]) => {
      const shared = matched((stem) => phrase.includes(stem));
      return (weight * shared * shared) / Math.max(shared, sum(phrase, (stem) => rarity[stem]));
    });
    const score = matched((stem) => weights[stem][card] ?? 0) + Math.max(0, ...byPhrase);
    return score * its.length ** popularity + 1000 * named.includes(card);
  });
}

function findCards(query, { cards, languages, ownGame, otherGame }) {
  const words = query.toLowerCase().normalize("NFKD").replace(/\p{M}/gu, "").match(/[\p{L}\p{N}]+/gu) ?? [];
  const game = ["Nord", "Novus"].find((each) => words.includes(each.toLowerCase())) ?? ownGame;
  const each = languages.map((language) => scoresIn(language, words.filter((word) => word !== game.toLowerCase())));
  const scores = cards.map(([, its], card) => Math.max(...each.map((found) => found[card])) * (its === game ? 1 : otherGame));
  return [...cards.keys()].filter((card) => scores[card]).sort((a, b) => scores[b] - scores[a]).map((card) => cards[card]);
}

const searchForm = document.getElementById("search");
if (searchForm) {
  const MOST_HITS = 8;
  const index = JSON.parse(document.getElementById("index").textContent);
  const show = () => {
    const query = document.getElementById("query").value.trim();
    const hits = findCards(query, index).slice(0, MOST_HITS).map(([id, game], place) => {
      const card = document.querySelector(`.output details[data-card="${CSS.escape(id)}"]`).cloneNode(true);
      card.querySelector("summary").prepend(`${game} · `);
      return Object.assign(card, { open: place === 0 });
    });
    document.getElementById("hits").replaceChildren(...hits);
    searchForm.querySelector("[role=status]").textContent = query && !hits.length ? "No rule matches. Try another name for it." : "";
  };
  searchForm.addEventListener("input", show);
  searchForm.addEventListener("submit", (event) => event.preventDefault());
  addEventListener("pageshow", show);
}
