// Making elements. A string always becomes text, so nothing that a user wrote is ever read as markup.

/** `kind` is a tag and its classes, as "a.row.con". Properties may be left out, and empty children are skipped. */
function element(kind, ...children) {
  const [tag, ...classes] = kind.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes.filter(Boolean));
  const properties = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(properties)) {
    if (name.startsWith("on")) node[name] = value;
    else if (value !== null && value !== undefined && value !== false) node.setAttribute(name, value);
  }
  return fill(node, children);
}

function fill(node, ...children) {
  node.replaceChildren();
  for (const child of children.flat(Infinity)) if (child) node.append(child);
  return node;
}

const byId = (id) => document.getElementById(id);

/** `options` are pairs of a value and its label. */
function choice(properties, options, chosen = "") {
  const select = element(
    "select",
    properties,
    options.map(([value, label]) => new Option(label, value)),
  );
  select.value = chosen;
  return select;
}

const field = (label, control) => element("label.field", element("span", label), control);

function card(title, explanation, ...content) {
  return element("section.card", element("h2", title), explanation && element("p.explain", explanation), content);
}

function dialogHeading(dialog, title) {
  const close = element("button", { type: "button", onclick: () => dialog.close() }, say("close"));
  return element("div.heading", title, close);
}
