// Builds elements. A string child always becomes a text node, so stored text cannot become markup.

function fill(element, classes, rest) {
  if (classes.length) element.classList.add(...classes);
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  for (const child of present(rest)) element.append(child);
  return element;
}

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

/** `h("a.quiet", {href}, "text", [more])`. Children that are null, false or empty are left out. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  return fill(document.createElement(tag), classes, rest);
}

/** The same for SVG. */
export function svg(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), classes, rest);
}

/** Replaces an element's children. The keyboard's focus stays at the same place among the controls. */
export function replace(element, ...children) {
  const controls = () => [...element.querySelectorAll("a, button, input, select, summary")];
  const focused = controls().indexOf(document.activeElement);
  element.replaceChildren();
  for (const child of present(children)) element.append(child);
  controls()[focused]?.focus({ preventScroll: true });
}
