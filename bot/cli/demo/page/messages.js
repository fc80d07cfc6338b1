// Draws messages. Text only ever becomes text nodes, so nothing typed can turn into markup.

const MARKS = new RegExp([
  /\\(?<escaped>\W|_)/,
  /^(?<lead>-#|#{1,3}|>) (?<line>[^\n]+)\n?/,
  /(?<pair>\*\*|~~|__|\|\|)(?<inside>.+?)\k<pair>/,
  /\*(?<italic>\S[^*]*?)\*/,
  /`(?<code>.+?)`/,
  /<(?<sigil>[@#])&?(?<id>\d+)>/,
  /<t:(?<moment>-?\d{1,12})(?::(?<style>[tTdDfFsSR]))?>/,
  /<(?<command>\/[a-z ]+):\d+>/,
  /<(?<link>https?:\S+?)>/,
].map(({ source }) => source).join("|"), "gms");
const LINES = { "-#": "subtext", ">": "quote" };
const PAIRS = { "**": "b", "~~": "s", __: "u" };

export function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter(Boolean));
  return node;
}

function marked(text = "", page) {
  const nodes = [];
  let done = 0;
  for (const match of text.matchAll(MARKS)) {
    nodes.push(text.slice(done, match.index), mark(match.groups, page));
    done = match.index + match[0].length;
  }
  return [...nodes, text.slice(done)];
}

// `showTimes` fills it in.
export function time(moment, style) {
  const node = element("time");
  Object.assign(node.dataset, { moment, style });
  return node;
}

function spoiler(nodes) {
  const onclick = () => node.classList.add("shown");
  const node = element("span", { className: "spoiler", title: "Spoiler", onclick }, element("span", {}, ...nodes));
  return node;
}

function mark({ escaped, lead, line, pair, inside, italic, code, sigil, id, moment, style = "f", command, link }, page) {
  if (escaped) return escaped;
  if (link) return element("a", { href: link, target: "_blank" }, link);
  if (command) return element("button", { className: "mention", onclick: () => page.type(`${command} `) }, command);
  if (code) return element("code", {}, code);
  if (moment) return time(moment, style);
  if (sigil === "@") return element("span", { className: "mention" }, `@${page.nameOf(id)}`);
  if (sigil) {
    const onclick = () => page.open(id);
    return element("button", { className: "mention", onclick }, `#${page.nameOf(id)}`);
  }
  const nodes = marked(line ?? inside ?? italic, page);
  if (lead) return element("div", { className: LINES[lead] ?? "heading" }, ...nodes);
  return pair === "||" ? spoiler(nodes) : element(PAIRS[pair] ?? "i", {}, ...nodes);
}

function embed({ title, description, fields = [], footer }, page) {
  const parts = [{ name: title, value: description }, ...fields].map(({ name, value }) =>
    element("div", {}, name && element("header", {}, name), ...marked(value, page)));
  return element("div", { className: "embed" }, ...parts,
    footer && element("div", {}, element("small", {}, footer.text)));
}

export function choice({ label, value, description, default: selected = false }) {
  const more = description ? [element("span", { className: "colon" }, ": "), element("small", {}, description)] : [];
  return element("option", { value, selected }, element("span", {}, label, ...more));
}

function alerts({ pinged, isSilent }) {
  if (!pinged.length) return null;
  return element("small", {}, isSilent ? " · 🔕 silent" : ` · 🔔 notifies ${pinged.join(", ")}`);
}

export function draw(message, page) {
  const button = ({ label, style, disabled = false, custom_id }) => element("button",
    { className: `style${style}`, disabled, onclick: () => page.press(message, custom_id) }, label);
  const menu = ({ placeholder, options, custom_id }) => element("select", {
    ariaLabel: placeholder,
    onchange({ target }) {
      page.press(message, custom_id, target.value);
      target.selectedIndex = 0; // So that the same choice can be made again.
    },
  }, element("option", { hidden: true }, placeholder), ...options.map(choice));
  return element("article", { className: message.isPrivate ? "private" : "" },
    element("header", { className: message.isBot ? "bot" : "" }, message.author,
      element("small", {}, " ", time(message.sentAt, "t")), alerts(message),
      message.isPrivate && element("small", {}, ` · only ${page.person} sees this`),
      message.isOwn && element("button", { className: "edit", onclick: () => page.edit(message) }, "Edit")),
    ...marked(message.text, page),
    ...message.reactions.map((emoji) => element("span", { className: "reaction" }, ` ${emoji}`)),
    ...message.embeds.map((each) => embed(each, page)),
    ...message.files.map(([file, name, alt]) => {
      const address = page.address("file", { message: message.id, file });
      return name.endsWith(".png") ? element("img", { alt, src: address })
        : element("div", {}, element("a", { href: address, download: name }, `📄 ${name}`));
    }),
    ...message.rows.map((row) => element("div", { className: "row" }, ...row.map((each) => (each.options ? menu : button)(each)))));
}
