// The rule search for a site without Python. It works on the index that reference/search.py built,
// and follows that file and reference/ranking.py step by step. They explain the steps, and
// tests/reference/test_search.py checks that both give the same cards.

const entryOf = (table, key) => (Object.hasOwn(table, key) ? table[key] : undefined);
const sumOf = (numbers) => numbers.reduce((total, each) => total + each, 0);
const rounded = (number) => Math.round(number * 1e6) / 1e6;

// Counts the letters to add, drop, change or swap with a neighbor to turn one word into the other.
function typosBetween(a, b) {
  const rows = [Array.from({ length: b.length + 1 }, (_, j) => j)];
  for (let i = 1; i <= a.length; i++) {
    const row = (rows[i] = [i]);
    for (let j = 1; j <= b.length; j++) {
      row[j] = Math.min(rows[i - 1][j] + 1, row[j - 1] + 1, rows[i - 1][j - 1] + (a[i - 1] !== b[j - 1]));
      if (i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1]) row[j] = Math.min(row[j], rows[i - 2][j - 2] + 1);
    }
  }
  return rows[a.length][b.length];
}

function isTypo(word, known) {
  const letters = (text) => [...text].sort().join("");
  if (word.length === known.length && word.length < 6 && letters(word) !== letters(known)) return false;
  return typosBetween(word, known) <= (word.length < 4 ? 0 : word.length < 8 ? 1 : 2);
}

function stemOf({ stems, roots, endings }, word) {
  if (entryOf(stems, word)) return stems[word];
  for (let end = word.length; end > 0; end--) {
    const stem = entryOf(roots, word.slice(0, end));
    if (stem && endings.includes(word.slice(end))) return stem;
  }
  return "";
}

function guessesFor({ stems, weights, tuning }, word, isLast) {
  const isNear = (known) => (isLast && known.startsWith(word)) || isTypo(word, known);
  const near = Object.entries(stems).filter(([known, stem]) => known[0] === word[0] && entryOf(weights, stem) && isNear(known));
  return new Map(near.map(([, stem]) => [stem, tuning.guess]));
}

function subjectsIn(language, words) {
  const stems = words.filter((word) => !language.fillers.includes(word)).map((word) => stemOf(language, word));
  const runs = [...stems, ...stems.slice(1).map((stem, n) => `${stems[n]} ${stem}`)];
  return language.subjects.filter((subject) => runs.includes(subject));
}

function termFor(language, word, words, known) {
  const { weights, rarity, incidental, definite, tuning } = language;
  const [stem, isLast] = [stemOf(language, word), word === words.at(-1)];
  let stems;
  if (entryOf(weights, stem)) {
    const isCutShort = word.length === 3 && isLast && words.length > 1;
    stems = (isCutShort ? guessesFor(language, word, true) : new Map()).set(stem, 1);
  } else {
    const isWhole = known.includes(word) && !(isLast && word.length <= 3);
    stems = isWhole ? new Map() : guessesFor(language, word, isLast);
  }
  if (subjectsIn(language, words).some((subject) => subject.split(" ").includes(stem))) return { stems, importance: tuning.subject };
  const isDefinite = words.some((each, n) => each === word && definite.includes(words[n - 1]));
  const isIncidental = isDefinite || incidental.includes(stem) || /^[0-9]/.test(word);
  const isBrowsing = words.length === 1 && (entryOf(weights, stem) || word.length <= 4);
  const importance = stems.size ? Math.min((entryOf(rarity, stem) ?? Infinity) * tuning.by_rarity, tuning.ordinary) : tuning.unknown;
  return { stems, importance: importance * (isIncidental || isBrowsing ? tuning.incidental : 1) };
}

function matchOf({ weights, rarity, phrases, mentions, subjectsByCard, tuning }, card, terms, subjects) {
  const valuesBy = (weightOf) => terms.map(({ stems }) => Math.max(0, ...[...stems].map(([stem, certainty]) => certainty * rarity[stem] * weightOf(stem))));
  const values = valuesBy((stem) => card in weights[stem]);
  let explained = values.map((value) => (value ? mentions[card] : 0));
  let byPhrase = 0;
  for (const [phrase, weight] of phrases[card]) {
    const shared = valuesBy((stem) => phrase.includes(stem));
    const covered = Math.min(sumOf(shared) / sumOf(phrase.map((stem) => rarity[stem])), 1) ** 2;
    byPhrase = Math.max(byPhrase, weight * sumOf(shared) * covered);
    explained = explained.map((share, n) => (shared[n] ? Math.max(share, covered) : share));
  }
  const gaps = terms.map((term, n) => (1 - explained[n]) * term.importance).sort((a, b) => b - a);
  const lost = sumOf(gaps.map((gap, n) => gap * tuning.each_further ** n));
  const lacked = subjects.filter((subject) => !subjectsByCard[card].includes(subject));
  const fit = sumOf(values.map((value, n) => explained[n] * value)) - lost - lacked.length * tuning.silence;
  const score = (sumOf(valuesBy((stem) => weights[stem][card] ?? 0)) + byPhrase * tuning.by_phrase) * phrases[card].length ** tuning.popularity;
  return { score: rounded(score), fits: rounded(fit) >= 0 };
}

const knows = (language, word) => language.fillers.includes(word) || Boolean(stemOf(language, word));

// Returns the match of each card that has one of the words, by the card's position.
function matchesFor(languages, words, fillers) {
  const known = words.filter((word) => languages.some((language) => knows(language, word)));
  const matches = new Map();
  const add = (card, { score, fits, isExact }) => {
    const other = matches.get(card) ?? { score, fits };
    matches.set(card, { card, score: Math.max(score, other.score), fits: fits || other.fits, isExact: Boolean(isExact || other.isExact) });
  };
  // A word that is no filler outweighs all the fillers.
  const counts = languages.map((language) => sumOf([...new Set(words)].map((word) => knows(language, word) * (fillers.includes(word) ? 1 : words.length))));
  for (const language of languages.filter((_, n) => counts[n] === Math.max(...counts) || words.length === 1)) {
    const { stems, weights, titles } = language;
    const keywords = words.filter((word) => !language.fillers.includes(word));
    const counted = [...new Set(keywords)].filter((word) => !fillers.includes(word) || entryOf(weights, entryOf(stems, word) ?? ""));
    const terms = counted.map((word) => termFor(language, word, words, known));
    const cards = new Set(terms.flatMap((term) => [...term.stems.keys()].flatMap((stem) => Object.keys(weights[stem]))));
    const subjects = subjectsIn(language, words);
    for (const card of cards) add(Number(card), matchOf(language, card, terms, subjects));
    const begun = Object.keys(titles).flatMap((title) => (title.startsWith(words.join(" ")) ? titles[title] : []));
    for (const card of begun) if (cards.has(String(card))) add(card, { score: 0, fits: true });
    const named = entryOf(titles, words.join(" ")) ?? entryOf(titles, keywords.join(" ")) ?? [];
    for (const card of named) add(card, { score: 0, fits: true, isExact: true });
  }
  return [...matches.values()];
}

function mayBeAboutNord({ cards, languages: [english, spanish], nordJargon }, words, matches) {
  const isNords = (word) => (knows(english, word) ? nordJargon.includes(stemOf(english, word)) : knows(spanish, word));
  return matches.some((match) => match.isExact && cards[match.card][1] === "Nord") || words.some(isNords);
}

// Returns the cards that were found, each as [id, game], and the game that was asked for, if any. If
// no card answers the query, `isUnanswered` is set, and `nearMisses` has the closest.
function findCards(query, index) {
  const { cards, languages, ownGame, goodShare, nordWeight, minShare, mostNearMisses } = index;
  const games = ["Novus", "Nord"];
  const typed = query.replace(/\+[0-9]+(?![\p{L}\p{N}_])/gu, " ").replace(/(^|\s)-(?=[0-9])/g, " minus ").toLowerCase().normalize("NFKD").replace(/\p{M}/gu, "").match(/[\p{L}\p{N}]+/gu) ?? [];
  const askedGame = games.find((each) => typed.includes(each.toLowerCase())) ?? ownGame;
  const rest = typed.filter((word) => !games.some((each) => each.toLowerCase() === word));
  const words = rest.length ? rest : typed;
  const fillers = words.filter((word) => languages.some((language) => language.fillers.includes(word)));
  const matches = matchesFor(languages, words, fillers);
  const game = askedGame ?? (mayBeAboutNord(index, words, matches) ? null : "Novus");
  const gameOf = (match) => cards[match.card][1];
  const weighted = (match) => match.score * (game || gameOf(match) === "Novus" ? 1 : nordWeight);
  const byRank = (a, b) => b.isExact - a.isExact || weighted(b) - weighted(a) || a.card - b.card;
  const ranked = matches.sort(byRank);
  const [leading, others] = [[], []];
  for (const each of games) {
    const its = ranked.filter((match) => gameOf(match) === each);
    const isGood = (match) => match.isExact || match.score >= goodShare * its[0].score;
    const first = its.findIndex((match) => match.fits);
    for (const match of first >= 0 && isGood(its[first]) ? its.slice(first) : []) {
      if (each === game && isGood(match)) leading.push(match);
      else if (isGood(match) || match.score > minShare * its[0].score) others.push(match);
    }
  }
  const saysNothing = !ranked.length && fillers.length === words.length;
  const isUnanswered = !saysNothing && !(game ? leading : others).length;
  const near = isUnanswered ? ranked.filter((match) => !game || gameOf(match) === game) : [];
  const asCards = (some) => some.map((match) => cards[match.card]);
  return { game: askedGame, isUnanswered, found: asCards([...leading, ...others.sort(byRank)]), nearMisses: asCards(near.slice(0, mostNearMisses)) };
}
