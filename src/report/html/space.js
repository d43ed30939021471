// What the models in space share. Vectors are [right, down, towards the reader].

const scaled = (vector, factor) => vector.map((value) => value * factor);
const sum = (...vectors) => [0, 1, 2].map((axis) => vectors.reduce((total, vector) => total + vector[axis], 0));

/** A vector as it is seen when the table is spun round and then tilted away. */
function seen([right, down, near], { spin, tilt }) {
  const turned = (a, b, by) => [a * Math.cos(by) - b * Math.sin(by), a * Math.sin(by) + b * Math.cos(by)];
  const [x, along] = turned(right, down, spin);
  return [x, ...turned(along, near, tilt)];
}

/** From -1 to 1, for a surface that faces this way as it is seen. */
const lightOn = ([right, down, near]) => -0.35 * right - 0.6 * down + 0.72 * near;

/** Puts a model beside a figure's drawing. A mouse, a finger or the arrow keys change its view. */
function addModel(figure, model, name, view, draw) {
  let last = null;

  function turn(right, down) {
    view.spin -= right;
    view.tilt -= down;
    draw();
  }

  model.onpointerdown = (event) => {
    model.setPointerCapture(event.pointerId);
    last = event;
  };
  model.onpointermove = (event) => {
    if (!model.hasPointerCapture(event.pointerId) || event.pointerId !== last.pointerId) return;
    turn((event.clientX - last.clientX) / 100, (event.clientY - last.clientY) / 100);
    last = event;
  };
  model.onkeydown = (event) => {
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    turn(...scaled(ARROWS[event.key], Math.PI / 12));
  };
  model.classList.add("model");
  model.tabIndex = 0;
  model.setAttribute("role", "img");
  model.setAttribute("aria-label", `${name} in space; drag or use the arrow keys to turn it`);
  figure.querySelector(".stage").append(model);
}
