import { showForm } from "./form.js";
import { draw, element, time } from "./messages.js";
import { format, showTimes } from "./times.js";

const POLL_MS = 250;
const [box, composer, scroller, problem, attach, file, pause, hour, morning, zone] =
  ["box", "composer", "scroller", "problem", "attach", "file", "pause", "hour", "morning", "zone"].map((id) => document.getElementById(id));
const drawn = new Map();
let state = { people: {}, roles: {}, channels: [], commands: [] };
let actions = Promise.resolve();
let editing = null;
let latestLook = 0;
// The presses that the bot has yet to answer.
const pending = new Set();
// How often a person was picked by hand, and whether that person has yet to do something.
let picks = 0;
let isHeld = false;
// Who was asked when the page last looked whom to be.
let followed = null;

const page = {
  person: sessionStorage.person ?? "Ann",
  channel: sessionStorage.channel ?? "",
  address: (path, more) =>
    `${path}?${new URLSearchParams({ person: page.person, channel: page.channel, ...more })}`,
  nameOf: (id) => state.people[id] ?? state.roles[id]
    ?? state.channels.find((each) => each.id === id)?.name ?? "someone",
  open: (channel) => switchTo({ channel }),
  press: (message, control, picked) => actOnce({ action: "press", message: message.id, control, picked }),
  type(text) {
    box.value = text;
    box.focus();
    suggest();
  },
  edit(message) {
    [editing, box.value] = [message.id, message.text];
    problem.textContent = "Editing. Enter saves, and Escape cancels.";
    box.focus();
  },
};

function remember(change) {
  Object.assign(page, change);
  Object.assign(sessionStorage, change);
}

function switchTo(change) {
  remember(change);
  if (change.person) [picks, isHeld] = [picks + 1, true];
  if (change.channel) followed = null;
  [editing, problem.textContent, scroller.scrollTop] = [null, "", 0];
  box.focus();
  look();
}

// Becomes the next person round who is asked, and says whether that is someone else.
// What was typed since one's own action is meant for that person, but any other draft is not.
function follow(isAfterAction) {
  const isBusy = editing || document.querySelector("dialog") || (box.value && !isAfterAction);
  if (isBusy && !isHeld) return false;
  const hasChanged = followed !== String(state.asked);
  followed = String(state.asked);
  if (isHeld || !hasChanged || !state.asked.length || state.asked.includes(page.person)) return false;
  const people = Object.values(state.people);
  const isLater = (person) => people.indexOf(person) > people.indexOf(page.person);
  remember({ person: state.asked.find(isLater) ?? state.asked[0] });
  return true;
}

// Actions queue up, so none is lost while the bot is busy with another.
function act(action, attachment) {
  const asked = { person: page.person, channel: page.channel, ...action };
  const picksThen = picks;
  const isMessage = action.action === "send" && !action.text.startsWith("/");
  // On a phone, the keyboard would cover the answer to a press.
  if (action.text || matchMedia("(pointer: fine)").matches) box.focus();
  actions = actions.then(async () => {
    if (picks === picksThen) {
      isHeld = false;
      // A quick typist's word belongs to whoever is asked once the word before it has counted.
      if (isMessage) asked.person = page.person;
    }
    const body = JSON.stringify({ ...asked, file: await attachment });
    const answer = await fetch("act", { method: "POST", body }).then((reply) => reply.json())
      .catch(() => ({ problem: "That did not go through." }));
    problem.textContent = answer.problem ?? "";
    if (answer.problem) box.value ||= action.text ?? "";
    if (answer.form) showForm(answer.form, state.channels, (filled) => act({ action: "submit", person: asked.person, ...filled }));
    if (answer.channel) remember({ channel: answer.channel });
    if (isMessage) followed = null;
    await look({ isAfterAction: !answer.problem });
    scroller.scrollTop = 0;
  });
  return actions;
}

// A double tap is one press.
async function actOnce(action) {
  const key = JSON.stringify([action, picks]);
  if (pending.has(key)) return;
  pending.add(key);
  await act(action);
  pending.delete(key);
}

// Keeps the nodes that have not changed, so that a press or a selection is never interrupted.
function show(id, items, drawOne) {
  const parent = document.getElementById(id);
  const old = drawn.get(id) ?? new Map();
  const keys = items.map((item) => JSON.stringify(item));
  const nodes = keys.map((key, index) => old.get(key) ?? drawOne(items[index]));
  drawn.set(id, new Map(keys.map((key, index) => [key, nodes[index]])));
  for (const node of [...parent.children]) if (!nodes.includes(node)) node.remove();
  nodes.forEach((node, at) => parent.children[at] === node || parent.insertBefore(node, parent.children[at]));
}

function tab([label, isChosen, change, isAsked]) {
  const className = isAsked ? "asked" : "";
  return element("button", { className, ariaPressed: isChosen, onclick: () => switchTo(change) }, label);
}

function joiner([label, friends]) {
  const onclick = () => actOnce({ action: "join", friends });
  return element("button", { className: "style3", ariaLabel: `${label} can join`, onclick }, label);
}

// Puts the date above the first message of each day but the first.
function withDays(messages) {
  const days = messages.map(({ sentAt }) => format(sentAt, "d", state.zone));
  return messages.flatMap((each, at) => at && days[at] !== days[at - 1] ? [{ dayOf: each.sentAt }, each] : [each]);
}

async function look({ isAfterAction = false } = {}) {
  const thisLook = ++latestLook;
  const fresh = await fetch(page.address("state")).then((reply) => reply.json()).catch(() => null);
  if (!fresh) problem.textContent = "The demo has stopped.";
  if (!fresh || thisLook !== latestLook) return;
  const isNewThread = (each) => each.isThread && !state.channels.some(({ id }) => id === each.id);
  const thread = state.channels.length && fresh.channels.find(isNewThread);
  state = fresh;
  if (thread) return page.open(thread.id);
  if (!state.channels.some(({ id }) => id === page.channel)) page.channel = state.channels[0].id;
  if (follow(isAfterAction)) return look();
  show("channels", state.channels.map(({ id, name, isThread }) =>
    [`${isThread ? "🧵" : "#"} ${name}`, id === page.channel, { channel: id }]), tab);
  show("people", Object.values(state.people).map((person) =>
    [[person, ...state.holders[person]].join(" · "), person === page.person, { person }, state.asked.includes(person)]), tab);
  const everyone = state.mayJoin.length > 1 ? [["All", state.mayJoin]] : [];
  show("friends", [...state.mayJoin.map((person) => [person, [person]]), ...everyone], joiner);
  const messages = state.messages.map((each) => ({ ...each, isOwn: each.author === page.person }));
  show("messages", withDays(messages), (each) => each.id ? draw(each, page) : element("h3", {}, time(each.dayOf, "day")));
  pause.ariaPressed = state.isPaused;
  zone.textContent = state.zone.name.replaceAll("_", " ");
  showTimes(state);
  box.placeholder = `Message as ${page.person}`;
}

// What is typed for an option runs up to the next option, as a city's name may have spaces.
async function completedByBot(command, text) {
  const [, before, option, typed] = text.match(/(.* (\w+):)(.*)/) ?? [];
  if (!command.options.some(({ name, isCompleted }) => isCompleted && name === option)) return [];
  const asked = { command: command.name, option, text: typed.trim() };
  const choices = await fetch(page.address("choices", asked)).then((reply) => reply.json()).catch(() => []);
  const isPicked = choices.some(({ value }) => `${value} ` === typed);
  return isPicked ? [] : choices.map(({ name, value }) => [name, `${before}${value} `, ""]);
}

async function suggestions(text) {
  const command = state.commands.find(({ name }) => text.startsWith(`/${name} `));
  if (!command) {
    return state.commands.filter(({ name }) => text && `/${name}`.startsWith(text))
      .map(({ name, help }) => [`/${name}`, `/${name} `, help]);
  }
  const [, before, last] = text.match(/(.* )(.*)/);
  const channels = state.channels.filter(({ isThread }) => !isThread).map(({ name }) => `#${name}`);
  const names = { role: Object.values(state.roles), user: Object.values(state.people), channel: channels };
  const completions = command.options.flatMap(({ name, type, choices }) => last.includes(":")
    ? (names[type] ?? choices).map((choice) => `${name}:${choice} `)
    : before.includes(` ${name}:`) ? [] : [`${name}:`]);
  const own = completions.filter((each) => each.startsWith(last)).map((each) => [each, before + each, ""]);
  return [...await completedByBot(command, text), ...own];
}

async function suggest() {
  const typed = box.value;
  const found = await suggestions(typed);
  if (typed !== box.value) return;
  show("suggestions", found, ([label, text, title]) => {
    return element("button", { title, onclick: () => page.type(text) }, label);
  });
}

function attached() {
  const [chosen] = file.files;
  return chosen && new Promise((done) => {
    const onload = ({ target }) => done({ name: chosen.name, data: target.result.replace(/.*,|^data:$/, "") });
    Object.assign(new FileReader(), { onload }).readAsDataURL(chosen);
  });
}

pause.onclick = () => actOnce({ action: "pause", isPaused: !state.isPaused });
for (const skip of [hour, morning]) {
  skip.onclick = async () => {
    hour.disabled = morning.disabled = true;
    await act({ action: skip.id });
    hour.disabled = morning.disabled = false;
  };
}
attach.onclick = () => file.click();
file.onchange = () => {
  problem.textContent = file.files[0] ? `Attached ${file.files[0].name}` : "";
  box.value ||= "/endless import";
  box.focus();
};
box.oninput = suggest;
box.onkeydown = ({ key }) => { if (key === "Escape") { box.value = ""; switchTo({}); suggest(); } };
composer.onsubmit = (event) => {
  event.preventDefault();
  const text = box.value.trim();
  if (text) act({ action: editing ? "edit" : "send", text, message: editing }, attached());
  [box.value, file.value, editing] = ["", "", null];
  suggest();
};

for (;;) {
  // An action ends with a look of its own, which this one must not overtake.
  await (actions = actions.then(() => look()));
  await new Promise((wake) => setTimeout(wake, POLL_MS));
}
