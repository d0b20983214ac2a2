// Shows only the reviews that hold every word searched for.
const articles = [...document.querySelectorAll("article")];
let texts;

document.getElementById("search").addEventListener("input", ({ target }) => {
  texts ??= articles.map((article) => article.textContent.toLowerCase());
  const wanted = target.value.toLowerCase().split(/\s+/).filter(Boolean);
  articles.forEach((article, at) => {
    article.hidden = !wanted.every((word) => texts[at].includes(word));
  });
  const shown = articles.filter((article) => !article.hidden).length;
  document.getElementById("matches").textContent = wanted.length ? `${shown} of ${articles.length}` : "";
});
