// The controls that every kind shares, and the stepping through solutions.

/** For each `data-player` name, a function of the figure and its `data-motion`. */
const players = new Map();

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const button = (text, onclick) => element("button", { type: "button", onclick }, text);
const controls = (...children) => element("div", { className: "controls" }, ...children);

/**
 * A slider from 0 to `last`, with a button that runs it to the end in `seconds`.
 * `show` draws a position and returns the words for it.
 */
function timeline({ name, start, last, seconds, show }) {
  const slider = element("input", { type: "range", min: 0, max: last, value: start, ariaLabel: name });
  const readout = element("output");
  const toggle = button("Play", () => (frame === null ? play() : pause()));
  let frame = null;

  function update() {
    readout.value = slider.ariaValueText = show(slider.valueAsNumber);
  }

  function pause() {
    cancelAnimationFrame(frame);
    frame = null;
    toggle.textContent = "Play";
  }

  function play() {
    const from = slider.valueAsNumber % last;
    const began = performance.now();
    const advance = () => {
      const elapsed = (performance.now() - began) / 1000;
      const position = Math.min(last, from + Math.floor((last * elapsed) / seconds));
      if (position !== slider.valueAsNumber) {
        slider.value = position;
        update();
      }
      if (position < last) frame = requestAnimationFrame(advance);
      else pause();
    };
    toggle.textContent = "Pause";
    advance();
  }

  slider.oninput = () => {
    pause();
    update();
  };
  update();
  return controls(toggle, slider, readout);
}

/** Shows one of several figures at a time, or all of them. */
function addStepper(group) {
  const figures = [...group.children];
  const readout = element("output");
  const sides = figures.map((figure) => figure.querySelector("svg").viewBox.baseVal).flatMap((box) => [box.width, box.height]);
  // The figures of a list are drawn small, to stand side by side.
  group.style.setProperty("--enlargement", Math.min(1.8, Math.max(1, 400 / Math.max(...sides))));
  let current = 0;
  let showsAll = false;

  function update() {
    figures.forEach((figure, index) => {
      figure.hidden = !showsAll && index !== current;
    });
    group.classList.toggle("is-single", !showsAll);
    readout.value = showsAll ? `all ${figures.length}` : `${current + 1} of ${figures.length}`;
    toggle.textContent = showsAll ? "Show one" : "Show all";
    figures.filter((figure) => !figure.hidden).forEach(startPlayer);
  }

  function step(by) {
    current = (current + by + figures.length) % figures.length;
    showsAll = false;
    update();
  }

  const toggle = button("Show all", () => {
    showsAll = !showsAll;
    update();
  });
  const bar = controls(button("Previous", () => step(-1)), button("Next", () => step(1)), readout, toggle);
  bar.onkeydown = ({ key }) => {
    if (key === "ArrowLeft") step(-1);
    if (key === "ArrowRight") step(1);
  };
  group.before(bar);
  update();
}

const started = new WeakSet();

function startPlayer(figure) {
  if (figure.dataset.player && !started.has(figure)) {
    started.add(figure);
    players.get(figure.dataset.player)(figure, JSON.parse(figure.dataset.motion));
  }
}

addEventListener("DOMContentLoaded", () => {
  for (const group of document.querySelectorAll(".figures")) {
    if (group.children.length > 1) addStepper(group);
    else [...group.children].forEach(startPlayer);
  }
});
