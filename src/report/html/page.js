// The controls that every kind shares, and the stepping through solutions.

/** For each `data-player` name, a function of the figure and its `data-motion`. */
const players = new Map();
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const button = (text, onclick) => element("button", { type: "button", onclick }, text);
const controls = (...children) => element("div", { className: "controls" }, ...children);

/**
 * A slider from 0 to `last`, with a button that runs it to the end in `seconds`. A second name in
 * `ways` is for a button that runs it back, and with a `stride` it can go that far at a time.
 * `show` draws a position, is told whether the slider went backwards, and returns the words for it.
 */
function timeline({ name, start, last, seconds, show, ways = ["Play"], stride }) {
  const slider = element("input", { type: "range", min: 0, max: last, value: start, ariaLabel: name });
  const readout = element("output");
  const toggles = ways.map((text, way) => button(text, () => (running?.toggle === toggles[way] ? pause() : play(way))));
  let [running, shown] = [null, start];

  function update() {
    const position = slider.valueAsNumber;
    readout.value = slider.ariaValueText = show(position, position === shown ? undefined : position < shown);
    shown = position;
  }

  function pause() {
    cancelAnimationFrame(running?.frame);
    running = null;
    toggles.forEach((toggle, way) => {
      toggle.textContent = ways[way];
    });
  }

  function runTo(end, from, toggle) {
    pause();
    running = { end, toggle };
    const began = performance.now();
    const advance = () => {
      const elapsed = (performance.now() - began) / 1000;
      const way = Math.min(Math.abs(end - from), Math.floor((last * elapsed) / seconds));
      const position = from + Math.sign(end - from) * way;
      if (position !== slider.valueAsNumber) {
        slider.value = position;
        update();
      }
      if (position === end) pause();
      else running.frame = requestAnimationFrame(advance);
    };
    if (toggle) toggle.textContent = "Pause";
    advance();
  }

  function play(way) {
    const end = way === 0 ? last : 0;
    runTo(end, shown === end ? last - end : shown, toggles[way]);
  }

  /** A step that is still under way ends at once. */
  function step(sign) {
    const from = running && !running.toggle ? running.end : shown;
    const end = sign * stride * (Math.floor((sign * from) / stride) + 1);
    runTo(Math.max(0, Math.min(last, end)), from);
  }

  slider.oninput = () => {
    pause();
    update();
  };
  update();
  if (!stride) return controls(...toggles, slider, readout);
  const bar = controls(...toggles, button("Step back", () => step(-1)), button("Step on", () => step(1)), slider, readout);
  bar.classList.add("in-steps");
  bar.onkeydown = (event) => {
    if (!(event.key in ARROWS) || ARROWS[event.key][0] === 0) return;
    event.preventDefault();
    step(ARROWS[event.key][0]);
  };
  return bar;
}

/** A longer sweep shows this many of its runs at a time. */
const RUNS_AT_A_TIME = 60;

/**
 * Shows a group's children a few at a time, or all of them, and calls `onShow` for each of the few.
 * Returns a function that turns to a child.
 */
function addStepper(group, few, onShow) {
  const children = [...group.children];
  const steps = Math.ceil(children.length / few);
  const readout = element("output");
  let current = 0;
  let showsAll = false;

  function update() {
    const [first, end] = [current * few, Math.min((current + 1) * few, children.length)];
    children.forEach((child, index) => {
      child.hidden = !showsAll && (index < first || index >= end);
    });
    group.classList.toggle("shows-one", !showsAll && few === 1);
    group.classList.toggle("shows-all", showsAll && few === 1);
    const shown = few === 1 ? end : `${first + 1} to ${end}`;
    readout.value = showsAll ? `all ${children.length}` : `${shown} of ${children.length}`;
    toggle.textContent = showsAll ? `Show ${few === 1 ? "one" : "fewer"}` : "Show all";
    children.slice(first, end).forEach(onShow);
  }

  function turnTo(step) {
    current = (step + steps) % steps;
    showsAll = false;
    update();
  }

  const toggle = button("Show all", () => {
    showsAll = !showsAll;
    update();
  });
  const bar = controls(button("Previous", () => turnTo(current - 1)), button("Next", () => turnTo(current + 1)), readout, toggle);
  bar.onkeydown = ({ key }) => {
    if (key === "ArrowLeft") turnTo(current - 1);
    if (key === "ArrowRight") turnTo(current + 1);
  };
  group.before(bar);
  update();
  return (child) => turnTo(Math.floor(children.indexOf(child) / few));
}

const started = new WeakSet();

/** A player may change its drawing, so an untouched copy is kept for print. */
function startPlayer(figure) {
  if (figure.dataset.player && !started.has(figure)) {
    started.add(figure);
    const still = figure.querySelector("svg").cloneNode(true);
    still.classList.add("still");
    players.get(figure.dataset.player)(figure, JSON.parse(figure.dataset.motion));
    figure.querySelector(".stage").append(still);
  }
}

function startFigures(group) {
  if (group.children.length <= 2) return [...group.children].forEach(startPlayer);
  const boxes = [...group.querySelectorAll(".stage > svg")].map((drawing) => drawing.viewBox.baseVal);
  // The figures of a list are drawn small, to stand side by side.
  const longest = Math.max(...boxes.flatMap((box) => [box.width, box.height]));
  group.style.setProperty("--enlargement", Math.min(1.8, Math.max(1, 400 / longest)));
  addStepper(group, 1, startPlayer);
}

/** A run in a column has no room for controls until it is opened. */
function startRun(run) {
  if (started.has(run)) return;
  started.add(run);
  const start = () => run.querySelectorAll(".figures").forEach(startFigures);
  if (!run.closest(".in-columns")) return start();
  if (!run.querySelector("[data-player]")) return;
  const opener = controls(
    button("Open", () => {
      opener.remove();
      run.classList.add("is-open");
      start();
      run.querySelector(".controls button").focus();
    }),
  );
  run.append(opener);
}

/** For each group of runs that shows a few at a time, the function that turns to one. */
const turners = new Map();

function startRuns(group) {
  if (group.children.length <= RUNS_AT_A_TIME) [...group.children].forEach(startRun);
  else turners.set(group, addStepper(group, RUNS_AT_A_TIME, startRun));
}

function follow(address) {
  const target = document.getElementById(address.slice(1));
  if (!target) return;
  if (target.hidden) turners.get(target.parentElement)(target);
  document.querySelector(".is-target")?.classList.remove("is-target");
  target.classList.add("is-target");
  target.scrollIntoView();
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a");
  if (!link) return;
  // In a frame without an address of its own, the link would load the page around the frame.
  if (location.protocol === "about:") event.preventDefault();
  follow(link.hash);
});
addEventListener("hashchange", () => follow(location.hash));
addEventListener("DOMContentLoaded", () => {
  document.querySelectorAll("figure").forEach(offerViewer);
  document.querySelectorAll(".runs").forEach(startRuns);
  follow(location.hash);
});
