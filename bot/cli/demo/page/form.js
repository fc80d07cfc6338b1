// Shows a form that the bot has opened.

import { choice, element } from "./messages.js";

const CHANNEL_MENU = 8;

function channelMenu({ custom_id: name, default_values: picked = [], required = true }, channels) {
  const options = channels.filter(({ isThread }) => !isThread)
    .map(({ id, name }) => ({ label: `# ${name}`, value: id, default: picked.some((each) => each.id === id) }));
  return element("select", { name }, !required && choice({ label: "None", value: "" }), ...options.map(choice));
}

function control({ custom_id: name, options, min_values: fewest = 1, max_values: most = 1, required = true, placeholder = "", value = "", max_length: maxLength = 4000 }) {
  if (!options) return element("input", { name, required, placeholder, value, maxLength, autocomplete: "off", autocapitalize: "off" });
  if (!fewest && (most > 1 || options.length === 1)) {
    return element("fieldset", { name }, ...options.map((each) => element("label", {},
      element("input", { type: "checkbox", name, value: each.value, checked: Boolean(each.default) }), each.label,
      each.description && element("small", {}, ` · ${each.description}`))));
  }
  const isBlank = !required && !options.some((each) => each.default);
  return element("select", { name }, isBlank && choice({ label: placeholder, value: "" }), ...options.map(choice));
}

export function showForm({ title, components }, channels, send) {
  const fields = components.map(({ label, description, component }) => {
    const node = component.type === CHANNEL_MENU ? channelMenu(component, channels) : control(component);
    return element(node.type === "fieldset" ? "div" : "label", { className: "field" },
      element("b", {}, label), description && element("small", {}, description), node);
  });
  const cancel = element("button", { type: "button", onclick: () => dialog.close() }, "Cancel");
  const form = element("form", { method: "dialog" }, element("h2", {}, title), ...fields,
    element("div", { className: "row" }, element("button", { className: "style1" }, "Submit"), cancel));
  const dialog = element("dialog", { onclose: () => dialog.remove() }, form);
  form.onsubmit = () => {
    const data = new FormData(form);
    const filled = { answers: {}, channels: {} };
    for (const { component: { custom_id: name, type, options } } of components) {
      const picked = data.getAll(name).filter(Boolean);
      if (type === CHANNEL_MENU) filled.channels[name] = picked;
      else filled.answers[name] = options ? picked : data.get(name);
    }
    send(filled);
  };
  document.querySelector("dialog")?.remove();
  document.body.append(dialog);
  dialog.showModal();
}
