// Folds a net up in space. Each square hangs from an earlier one, and carries its printed text.
//
// A pose is a square's centre and its own three axes.

const MODEL_SIDE = 320;
const HINGE_WAYS = { north: ["down", -1], east: ["right", 1], south: ["down", 1], west: ["right", -1] };

players.set("fold", (figure, { unit, squares }) => {
  const texts = [...figure.querySelectorAll("[data-paper] text")];
  const rings = [...figure.querySelectorAll("[data-paper] [data-ring]")];
  const half = MODEL_SIDE / 2;
  const model = svgElement("svg", {
    width: MODEL_SIDE,
    height: MODEL_SIDE,
    viewBox: `${-half} ${-half} ${MODEL_SIDE} ${MODEL_SIDE}`,
  });
  const pieces = squares.map((square) => paperSquare(square, unit, texts, rings));
  const view = { spin: 0.45, tilt: 0.95 };
  let angle = 0;

  function draw() {
    const poses = foldedPoses(squares, angle).map((pose) => viewed(pose, view));
    const centre = scaled(sum(...poses.map((pose) => pose.centre)), 1 / poses.length);
    const places = poses.map((pose) => sum(pose.centre, scaled(centre, -1)));
    const zoom = (half - 4) / (Math.max(...places.map((place) => Math.hypot(...place))) + Math.SQRT1_2);
    poses.forEach((pose, index) => pieces[index].lay(pose, scaled(places[index], zoom), zoom));
    const farthestFirst = [...poses.keys()].sort((a, b) => places[a][2] - places[b][2]);
    model.replaceChildren(...farthestFirst.map((index) => pieces[index].group));
  }

  function show(percent) {
    angle = (percent / 100) * (Math.PI / 2);
    draw();
    return `${percent}% folded`;
  }

  addModel(figure, model, "The net", view, draw);
  figure.append(timeline({ name: "Fold", start: 35, last: 100, seconds: 2.5, show }));
});

/** The pose of each square when every crease is bent by an angle. */
function foldedPoses(squares, angle) {
  const poses = [];
  for (const { hinge } of squares) {
    if (hinge === null) {
      poses.push({ centre: [0, 0, 0], right: [1, 0, 0], down: [0, 1, 0], front: [0, 0, 1] });
      continue;
    }
    const parent = poses[hinge.parent];
    const [axis, sign] = HINGE_WAYS[hinge.way];
    const [sine, cosine] = [Math.sin(angle * hinge.turns), Math.cos(angle * hinge.turns)];
    const towardsHinge = scaled(parent[axis], sign);
    const onwards = sum(scaled(towardsHinge, cosine), scaled(parent.front, -sine));
    poses.push({
      ...parent,
      centre: sum(parent.centre, scaled(towardsHinge, 0.5), scaled(onwards, 0.5)),
      front: sum(scaled(parent.front, cosine), scaled(towardsHinge, sine)),
      [axis]: scaled(onwards, sign),
    });
  }
  return poses;
}

const viewed = (pose, view) => Object.fromEntries(Object.entries(pose).map(([name, vector]) => [name, seen(vector, view)]));

/** One square, drawn where the net has it, and a function that lays it in a pose. */
function paperSquare({ x, y, fill, outlined }, unit, texts, rings) {
  const corners = [[x, y], [x + unit, y], [x + unit, y + unit], [x, y + unit]];
  const edges = corners.map((corner, edge) => (outlined[edge] ? `M${corner} ${corners[(edge + 1) % 4]}` : ""));
  const line = { "vector-effect": "non-scaling-stroke", "stroke-linecap": "round", "stroke-linejoin": "round" };
  const paper = svgElement("polygon", { points: corners.join(" "), stroke: "#b9bdc4", "stroke-width": 0.7, ...line });
  const shadow = svgElement("polygon", { points: corners.join(" "), fill: "#1d2129" });
  const outline = svgElement("path", { d: edges.join(""), stroke: "#1d2129", "stroke-width": 1.3, ...line });
  const isWithin = (mark, axis, start) => Math.floor((mark.getAttribute(axis) - start) / unit) === 0;
  const copies = (marks) => marks.filter((mark) => isWithin(mark, "x", x) && isWithin(mark, "y", y)).map((mark) => mark.cloneNode(true));
  const print = svgElement("g", {});
  print.append(...copies(texts));
  const group = svgElement("g", {});
  // A ring shows from behind too, so that both of two opposite faces can be found.
  group.append(paper, shadow, outline, print, ...copies(rings));

  function lay({ right, down, front }, [left, top], zoom) {
    const isFaceUp = front[2] > 0;
    const light = (isFaceUp ? 1 : -1) * lightOn(front);
    const axes = scaled([right[0], right[1], down[0], down[1]], zoom / unit);
    group.setAttribute("transform", `matrix(${axes} ${left} ${top}) translate(${-x - unit / 2} ${-y - unit / 2})`);
    paper.setAttribute("fill", isFaceUp ? fill : "#eeeae0");
    shadow.setAttribute("opacity", 0.2 * (1 - light));
    print.style.display = isFaceUp ? "" : "none";
  }

  return { group, lay };
}

function svgElement(tag, attributes) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}
