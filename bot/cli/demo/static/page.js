// The feed follows the visitor: it holds what they were shown in every place, in order, under each place's name.
const byId = (id) => document.getElementById(id);
const [feed, command, dialog] = ["feed", "command", "form"].map(byId);
const SMALLEST = 0.75; // Of a picture's usual width.
const drawn = new Map(); // A message's id, to its HTML and its element.
const arrivals = new Map(); // A message's id, to the name of its place above it.
let seen = { places: [], posts: [] };
let here = null; // Where a command is sent.
let alone = false; // Whether the visitor has opened that one place by itself.
let busy = false;

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

const firstLine = (message) => message.querySelector(".line")?.textContent;
const titleOf = (id) => seen.places.find((place) => place.id === id)?.title;

async function post(path, body) {
  return (await fetch(path, { method: "POST", body: JSON.stringify(body) })).json();
}

function elementOf({ id, html }) {
  if (drawn.get(id)?.html !== html) drawn.set(id, { html, element: make("div", { innerHTML: html }).firstChild });
  return drawn.get(id).element;
}

function arrivalAt({ id, place }) {
  if (!arrivals.has(id)) arrivals.set(id, make("div", { className: "arrival" }, titleOf(place)));
  return arrivals.get(id);
}

function draw() {
  const shown = seen.posts.filter((each) => !alone || each.place === here);
  const wanted = shown.flatMap((each, at) =>
    alone || each.place === shown[at - 1]?.place ? [elementOf(each)] : [arrivalAt(each), elementOf(each)]);
  // What has not changed is left in place, so that a long feed is not laid out again.
  for (const old of [...feed.children]) if (!wanted.includes(old)) old.remove();
  wanted.forEach((each, at) => feed.children[at] === each || feed.insertBefore(each, feed.children[at] ?? null));
  feed.querySelectorAll(".message:not(.fitted)").forEach(fit);
  byId("title").textContent = titleOf(here);
  byId("places").replaceChildren(make("h2", {}, seen.server), ...seen.places.map(({ id, title }) =>
    make("button", { className: id === here ? "here" : "", onclick: () => go(id) }, title)));
}

// A question is kept in view with its buttons, or at least the green one. If a slightly smaller picture is not
// enough for that, the message's first line stays at the top while the rest scrolls.
function fit(message) {
  const [picture, green] = [".picture", ".green"].map((part) => message.querySelector(part));
  if (picture && green) {
    const top = message.getBoundingClientRect().top;
    const heights = [message.offsetHeight + 1, green.getBoundingClientRect().bottom - top + 6];
    const share = heights.map((height) => 1 - (height - feed.clientHeight) / picture.offsetHeight)
      .find((each) => each >= SMALLEST);
    if (share < 1) picture.style.width = `${picture.offsetWidth * share}px`;
  }
  message.classList.add("fitted");
  message.classList.toggle("long", message.offsetHeight > feed.clientHeight);
}

// As much as fits is shown, but never at the cost of this message's first line.
function reveal(element) {
  feed.scrollTop = Math.min(element.offsetTop, element.offsetTop + element.offsetHeight - feed.clientHeight);
}

function go(place) {
  if (!titleOf(place)) return;
  [here, alone] = [place, true];
  byId("places").classList.remove("open");
  feed.style.paddingBottom = 0;
  draw();
  if (feed.lastChild) reveal(feed.lastChild);
}

function show(next, tapped) {
  const fresh = next.posts.findLast(({ id }) => !seen.posts.some((old) => old.id === id));
  const top = feed.scrollTop;
  const before = drawn.get(tapped)?.element;
  const offset = before?.offsetTop - top;
  seen = next;
  if (fresh) [here, alone] = [fresh.place, alone && fresh.place === here];
  feed.style.paddingBottom = 0;
  draw();
  const edited = drawn.get(tapped)?.element;
  if (fresh) {
    reveal(elementOf(fresh));
  } else if (offset < 0 && edited.isConnected && firstLine(edited) !== firstLine(before)) {
    // A panel that has gone on to another question is as good as a new message.
    reveal(edited);
  } else {
    // An edit leaves the tapped message where it was, even if the feed has become shorter.
    const wanted = edited?.isConnected ? edited.offsetTop - offset : top;
    feed.style.paddingBottom = `${Math.max(0, wanted + feed.clientHeight - feed.scrollHeight)}px`;
    feed.scrollTop = wanted;
  }
  byId("refusal").textContent = next.form ? "" : next.refusal;
  if (!next.form) return dialog.close();
  if (!dialog.open) dialog.innerHTML = next.form;
  refuseForm(next.refusal);
  dialog.showModal();
}

function refuseForm(why) {
  dialog.querySelector(".refusal")?.remove();
  if (why) dialog.querySelector("h2").after(make("div", { className: "refusal" }, why));
}

async function act(body) {
  if (busy) return;
  document.body.classList.toggle("busy", (busy = true));
  byId("hints").replaceChildren();
  try {
    const next = await post("act", body);
    // A menu shows what the bot last sent, and not what was last picked.
    if (body.values) drawn.get(body.post).html = null;
    show(next, body.post);
    return !next.refusal;
  } catch {
    byId("refusal").textContent = "The demo did not answer. See the terminal in which it was started.";
  } finally {
    document.body.classList.toggle("busy", (busy = false));
  }
}

function encoded(file) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, data: reader.result.split(",")[1] ?? "" });
    reader.readAsDataURL(file);
  });
}

const ticked = (field) => [...field.querySelectorAll("input:checked")];

function chosen(menu) {
  const message = menu.closest(".message");
  const labels = ticked(menu).map((tick) => tick.nextSibling.firstChild.textContent);
  menu.open = false;
  if (labels.length) Object.assign(menu.firstChild, { textContent: labels.join(", "), className: "" });
  if (message) act({ post: message.dataset.post, tap: menu.dataset.field, values: ticked(menu).map((tick) => tick.value) });
}

addEventListener("click", (event) => {
  const { target } = event;
  const { tap, go: place, done, cancel } = target.closest("button, a")?.dataset ?? {};
  const field = target.closest("[data-field]");
  for (const menu of feed.querySelectorAll(".menu[open]")) menu.open = menu === field;
  if (!target.closest("#places, #burger")) byId("places").classList.remove("open");
  if (tap) act({ post: target.closest(".message").dataset.post, tap });
  else if (place) event.preventDefault(), go(place);
  else if (done !== undefined) {
    if (done === "clear") for (const tick of ticked(field)) tick.checked = false;
    chosen(field);
  } else if (cancel !== undefined) act({});
  else if (target.matches(".picture")) (byId("zoom").firstChild.src = target.src), byId("zoom").showModal();
  else if (target.closest("#zoom")) byId("zoom").close();
  else if (target.type === "radio") {
    for (const tick of ticked(field)) tick.checked = tick === target;
    chosen(field);
  }
});
addEventListener("toggle", ({ target }) => target.matches(".menu[open]") && target.lastChild.scrollIntoView({ block: "nearest" }), true);
byId("burger").onclick = () => byId("places").classList.toggle("open");

dialog.oncancel = () => act({});
dialog.onsubmit = (event) => {
  event.preventDefault();
  const unanswered = [...dialog.querySelectorAll("[data-required]")].find((field) => !ticked(field).length);
  if (unanswered) return refuseForm(`This needs an answer: ${unanswered.closest(".field").firstChild.textContent}`);
  const form = {};
  for (const field of dialog.querySelectorAll("[data-field]")) {
    const values = ticked(field).map((tick) => tick.value);
    if (field.matches("textarea")) form[field.dataset.field] = field.value;
    else if (values.length) form[field.dataset.field] = values;
  }
  act({ form });
};

let asking = false;
async function hint() {
  if (asking) return;
  const line = command.value;
  asking = true;
  const hints = await (line.startsWith("/") ? post("hints", { place: here, command: line }) : Promise.resolve([]))
    .finally(() => (asking = false));
  if (line !== command.value) return hint();
  byId("hints").replaceChildren(...hints.map(([text, label, detail]) =>
    make("button", { onclick: () => ((command.value = text), command.focus(), hint()) }, label, make("small", {}, detail))));
}
command.oninput = hint;
byId("file").onchange = ({ target }) => (byId("attach").firstChild.textContent = target.files.length ? "📎" : "+");
byId("composer").onsubmit = async (event) => {
  event.preventDefault();
  const [file] = byId("file").files;
  if (await act({ place: here, command: command.value, file: file && (await encoded(file)) })) {
    event.target.reset();
    byId("attach").firstChild.textContent = "+";
    hint();
  }
};

act({});
