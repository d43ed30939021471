// Shows a tiling in space. It opens up, and if it has moves, it is built and taken apart.
//
// A cell is [column, row, layer]. A keyframe gives each piece a shift and an opacity, and says which
// ball of space is in view. A part is only in view while it is being worked on.

const SOLID_SIDE = 400;
/** Places on the slider, and seconds. */
const MOVE = { stride: 20, seconds: 0.6 };
const UNITS = [[1, 0, 0], [0, 1, 0], [0, 0, 1]];
const OUTLINE = "#1d2129";

const minus = (one, other) => sum(one, scaled(other, -1));
const between = (from, to, share) => sum(scaled(from, 1 - share), scaled(to, share));

players.set("tile", (figure, { hasBalls, pieces, moves }) => {
  const place = hasBalls ? ([x, y, z]) => [x + z / 2, y + z / 2, z * Math.SQRT1_2] : (cell) => cell;
  const bodies = pieces.map((piece) => solidBody(piece, place));
  const layers = bodies.reduce((most, { cells }) => Math.max(most, cells.at(-1)[2] + 1), 0);
  const whole = sphereRound(bodies.flatMap(({ box }) => box));
  const farthest = bodies.reduce((most, { centre }) => Math.max(most, Math.hypot(...minus(centre, whole.centre))), 0);
  const frames = keyframes(bodies, moves, whole);
  const model = element("canvas", { style: `width: ${SOLID_SIDE}px` });
  const view = { spin: 0.6, tilt: 1.05 };
  const state = { frame: frames[0][0], opening: 0, layers };
  const sidesOf = hasBalls ? ballsOf(bodies) : sidesOfCubes(bodies);

  function draw() {
    const { frame, opening } = state;
    const side = Math.round(SOLID_SIDE * devicePixelRatio);
    model.width = model.height = side;
    const zoom = (side / 2 - 2) / (frame.radius + opening * farthest);
    const origins = bodies.map(({ centre }, piece) =>
      seen(sum(frame.shifts[piece], scaled(minus(centre, whole.centre), opening), scaled(frame.centre, -1)), view),
    );
    const axes = UNITS.map((unit) => seen(unit, view));
    const isClosed = opening === 0 && frame === frames[0][0];
    const sides = sidesOf(state.layers, isClosed).flatMap((one) => {
      const facing = hasBalls ? 1 : one.sign * axes[one.axis][2];
      if (facing <= 0 || frame.opacities[one.piece] === 0) return [];
      return { ...one, at: sum(origins[one.piece], seen(one.middle, view)) };
    });
    const pen = model.getContext("2d");
    pen.setTransform(zoom, 0, 0, zoom, side / 2, side / 2);
    pen.lineCap = pen.lineJoin = "round";
    pen.lineWidth = Math.min(0.06, (1.2 * devicePixelRatio) / zoom);
    for (const one of sides.sort((a, b) => a.at[2] - b.at[2])) {
      pen.globalAlpha = frame.opacities[one.piece];
      (hasBalls ? paintBall : paintSquare)(pen, one, pieces[one.piece].color, axes);
    }
  }

  function slider(name, max, value, change) {
    const input = element("input", { type: "range", min: 0, max, value });
    input.oninput = () => {
      change(input.valueAsNumber);
      draw();
    };
    return element("label", {}, `${name} `, input);
  }

  /** The slider runs in the order of building, so the first move is at its far end. */
  function show(position, isBackwards) {
    const apart = moves.length - position / MOVE.stride;
    const done = Math.min(Math.floor(apart), moves.length - 1);
    state.frame = frameAt(frames[done], apart - done);
    draw();
    if (position === 0) return "the loose pieces";
    if (apart === 0 && isBackwards !== false) return "the finished puzzle";
    const move = isBackwards ? Math.ceil(apart) - 1 : done;
    const [number, words] = isBackwards ? [move + 1, moves[move].apart] : [moves.length - move, moves[move].together];
    return `${isBackwards ? "taking apart" : "building"}, ${number} of ${moves.length}: ${words}`;
  }

  addModel(figure, model, "The pieces", view, draw);
  const opener = slider("Open up", 100, 0, (percent) => {
    state.opening = percent / 25;
  });
  const cutter = slider("Layers", layers, layers, (count) => {
    state.layers = count;
  });
  cutter.control.min = 1;
  figure.append(controls(opener, ...(layers > 1 ? [cutter] : [])));
  if (moves.length === 0) return draw();
  const last = moves.length * MOVE.stride;
  const seconds = moves.length * MOVE.seconds;
  figure.append(timeline({ name: "Moves", start: last, last, seconds, show, stride: MOVE.stride, ways: ["Build", "Take apart"] }));
});

function solidBody(piece, place) {
  const cells = Array.from({ length: piece.cells.length / 3 }, (_, cell) => piece.cells.slice(3 * cell, 3 * cell + 3));
  const middles = cells.map(place);
  const [least, most] = boxRound(middles);
  const box = [sum(least, [-0.5, -0.5, -0.5]), sum(most, [0.5, 0.5, 0.5])];
  return { cells, middles, box, centre: between(least, most, 0.5) };
}

const boxRound = (points) =>
  [Math.min, Math.max].map((pick) => [0, 1, 2].map((axis) => points.reduce((best, point) => pick(best, point[axis]), points[0][axis])));

function sphereRound(points) {
  const [least, most] = boxRound(points);
  return { centre: between(least, most, 0.5), radius: Math.hypot(...minus(most, least)) / 2 };
}

/** For each move of taking apart, the keyframes that it passes through. */
function keyframes(bodies, moves, whole) {
  let shifts = bodies.map(() => [0, 0, 0]);
  if (moves.length === 0) return [[{ ...whole, shifts, opacities: bodies.map(() => 1) }]];
  const corners = (part, { shifts }) => part.flatMap((piece) => bodies[piece].box.map((corner) => sum(corner, shifts[piece])));
  const [frames, parts] = [[], bodies.map(() => 0)];
  let stage = [];
  for (const { pieces, slide, separates } of moves) {
    const part = [...parts.keys()].filter((piece) => parts[piece] === parts[pieces[0]]);
    const opacities = parts.map((own) => Number(own === parts[pieces[0]]));
    const [before, after] = [{ shifts, opacities }, { shifts: [...shifts], opacities }];
    for (const piece of pieces) after.shifts[piece] = sum(shifts[piece], slide);
    frames.push([before, after]);
    stage.push(before, after);
    if (!separates) {
      shifts = after.shifts;
      continue;
    }
    // The view holds still for the slides of one stage, and widens for its separation.
    const close = sphereRound(stage.slice(0, -1).flatMap((frame) => corners(part, frame)));
    for (const frame of stage) Object.assign(frame, frame === after ? sphereRound(corners(part, after)) : close);
    for (const piece of pieces) parts[piece] = frames.length;
    [stage, shifts] = [[], after.shifts];
  }
  const loose = { shifts: laidOut(bodies, parts, shifts), opacities: bodies.map(() => 1) };
  Object.assign(loose, sphereRound(corners([...parts.keys()], loose)));
  moves.forEach(({ separates }, move) => {
    if (separates) frames[move].push(frames[move + 1]?.[0] ?? loose);
  });
  return frames;
}

/** The shifts that put the parts side by side, in rows. */
function laidOut(bodies, parts, shifts) {
  const names = [...new Set(parts)];
  const boxes = names.map((name) =>
    boxRound(bodies.flatMap(({ box }, piece) => (parts[piece] === name ? box.map((corner) => sum(corner, shifts[piece])) : []))),
  );
  const pitch = 3 + Math.max(...boxes.flatMap(([least, most]) => minus(most, least)));
  const columns = Math.ceil(Math.sqrt(names.length));
  return shifts.map((shift, piece) => {
    const slot = names.indexOf(parts[piece]);
    return sum(shift, scaled([slot % columns, Math.floor(slot / columns), 0], pitch), scaled(sum(...boxes[slot]), -0.5));
  });
}

/** The frame a share of the way through some keyframes. */
function frameAt(frames, share) {
  const place = share * (frames.length - 1);
  const [from, to, rest] = [frames[Math.floor(place)], frames[Math.ceil(place)], place % 1];
  if (from === to) return from;
  const mixed = (one, other) => one + (other - one) * rest;
  return {
    centre: between(from.centre, to.centre, rest),
    radius: mixed(from.radius, to.radius),
    shifts: from.shifts.map((shift, piece) => between(shift, to.shifts[piece], rest)),
    opacities: from.opacities.map((opacity, piece) => mixed(opacity, to.opacities[piece])),
  };
}

/** A function that gives the balls of the lowest few layers. */
const ballsOf = (bodies) => (layers) =>
  bodies.flatMap(({ cells, middles }, piece) => middles.filter((_, cell) => cells[cell][2] < layers).map((middle) => ({ piece, middle })));

/**
 * A function that gives the squares that can show in the lowest few layers, each with the edges at
 * which its flat stretch of a piece ends. In a closed tiling, the pieces also hide each other.
 */
function sidesOfCubes(bodies) {
  const owners = new Map(bodies.flatMap(({ cells }, piece) => cells.map((cell) => [String(cell), piece])));
  let kept = {};

  function sides(layers, isClosed) {
    const owner = (cell) => (cell[2] < layers ? owners.get(String(cell)) : undefined);
    const all = [];
    for (const [piece, { cells }] of bodies.entries()) {
      for (const [axis, sign] of [0, 1, 2].flatMap((axis) => [[axis, 1], [axis, -1]])) {
        const out = scaled(UNITS[axis], sign);
        const isOpen = (beyond) => (isClosed ? beyond === undefined : beyond !== piece);
        const shows = (cell) => owner(cell) === piece && isOpen(owner(sum(cell, out)));
        const ways = rimOf(UNITS, axis);
        for (const cell of cells.filter(shows)) {
          all.push({ piece, axis, sign, middle: sum(cell, scaled(out, 0.5)), ends: ways.map((way) => !shows(sum(cell, way))) });
        }
      }
    }
    return all;
  }

  return (layers, isClosed) => {
    if (kept.layers !== layers || kept.isClosed !== isClosed) kept = { layers, isClosed, sides: sides(layers, isClosed) };
    return kept.sides;
  };
}

/** The ways out through the four edges of a square across an axis, in order round it. */
function rimOf(axes, axis) {
  const [one, other] = [axes[(axis + 1) % 3], axes[(axis + 2) % 3]];
  return [one, other, scaled(one, -1), scaled(other, -1)];
}

const shaded = (color, light) => `rgb(${color.map((channel) => Math.round(channel * (0.76 + 0.28 * light)))})`;

function paintSquare(pen, { at, axis, sign, ends }, color, axes) {
  const ways = rimOf(axes, axis);
  const corners = ways.map((way, edge) => [0, 1].map((xy) => at[xy] + (way[xy] + ways[(edge + 3) % 4][xy]) / 2));
  const light = lightOn(scaled(axes[axis], sign));
  pen.beginPath();
  for (const corner of corners) pen.lineTo(...corner);
  pen.closePath();
  pen.fillStyle = shaded(color, light);
  pen.strokeStyle = shaded(color, light - 0.3);
  pen.fill();
  pen.stroke();
  pen.beginPath();
  corners.forEach((corner, edge) => {
    if (!ends[edge]) return;
    pen.moveTo(...corner);
    pen.lineTo(...corners[(edge + 1) % 4]);
  });
  pen.strokeStyle = OUTLINE;
  pen.stroke();
}

function paintBall(pen, { at: [x, y] }, color) {
  const shine = pen.createRadialGradient(x - 0.15, y - 0.2, 0.05, x, y, 0.5);
  shine.addColorStop(0, shaded(color, 1.6));
  shine.addColorStop(1, shaded(color, -0.2));
  pen.beginPath();
  pen.arc(x, y, 0.5, 0, 2 * Math.PI);
  pen.fillStyle = shine;
  pen.strokeStyle = OUTLINE;
  pen.fill();
  pen.stroke();
}
