"use strict";
const product = document.getElementById("product");
const products = document.getElementById("products");
const dataOf = (number) => JSON.parse(document.getElementById(`data-${number}`).textContent);
let shown;

product.addEventListener("toggle", ({ target }) => {
  if (!target.dataset.review || target.querySelector(".review")) return;
  shown ??= dataOf(product.dataset.number);
  target.insertAdjacentHTML("beforeend", shown.reviews[target.dataset.review]);
  target.querySelector(`mark[data-start="${target.dataset.start}"]`).classList.add("quoted");
}, true);

products?.addEventListener("click", ({ target }) => {
  const button = target.closest("tr")?.querySelector("button");
  if (!button) return;
  products.querySelector('[aria-pressed="true"]').setAttribute("aria-pressed", "false");
  button.setAttribute("aria-pressed", "true");
  product.dataset.number = button.dataset.number;
  shown = dataOf(button.dataset.number);
  product.innerHTML = shown.markup;
  // Else the next Tab would go through every other product before it came to these themes.
  product.focus({ preventScroll: true });
  product.querySelector(".sides h3").scrollIntoView({ block: "nearest" });
});

document.getElementById("filter")?.addEventListener("input", ({ target }) => {
  const wanted = target.value.trim().toLowerCase();
  for (const button of products.querySelectorAll("button")) {
    button.closest("tr").hidden = !button.textContent.toLowerCase().includes(wanted);
  }
});
