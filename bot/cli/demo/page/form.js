// Shows a form that the bot has opened.

import { choice, element } from "./messages.js";

function control({ custom_id: name, options, min_values: fewest = 1, required = true, placeholder = "", value = "", max_length: maxLength = 4000 }) {
  if (!options) return element("input", { name, required, placeholder, value, maxLength, autocomplete: "off", autocapitalize: "off" });
  if (!fewest) {
    return element("fieldset", { name }, ...options.map((each) => element("label", {},
      element("input", { type: "checkbox", name, value: each.value, checked: Boolean(each.default) }), each.label,
      each.description && element("small", {}, ` · ${each.description}`))));
  }
  return element("select", { name }, ...options.map(choice));
}

export function showForm({ title, components }, send) {
  const fields = components.map(({ label, description, component }) =>
    element(component.min_values === 0 ? "div" : "label", { className: "field" },
      element("b", {}, label), description && element("small", {}, description), control(component)));
  const cancel = element("button", { type: "button", onclick: () => dialog.close() }, "Cancel");
  const form = element("form", { method: "dialog" }, element("h2", {}, title), ...fields,
    element("div", { className: "row" }, element("button", { className: "style1" }, "Submit"), cancel));
  const dialog = element("dialog", { onclose: () => dialog.remove() }, form);
  form.onsubmit = () => {
    const data = new FormData(form);
    send(Object.fromEntries(components.map(({ component: { custom_id: name, options } }) =>
      [name, options ? data.getAll(name) : data.get(name)])));
  };
  document.querySelector("dialog")?.remove();
  document.body.append(dialog);
  dialog.showModal();
}
