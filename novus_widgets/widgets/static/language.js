// Switches Nord's cards between English and Spanish, on this page and in other browser tabs.

function watchLanguage() {
  const KEY = "nord-cards-language-1";
  const { dataset } = document.documentElement;
  if (dataset.nwLanguage) return; // another widget has already set this up
  dataset.nwLanguage = "en";
  const show = (language) => (dataset.nwLanguage = language === "es" ? "es" : "en");
  try {
    show(localStorage.getItem(KEY));
  } catch {} // storage is turned off, so the choice lasts for this page
  addEventListener("storage", ({ key, newValue }) => key === KEY && show(newValue));
  document.addEventListener("click", ({ target }) => {
    if (!target.closest?.(".nw-language")) return;
    show(dataset.nwLanguage === "es" ? "en" : "es");
    try {
      localStorage.setItem(KEY, dataset.nwLanguage);
    } catch {}
  });
}

watchLanguage();
