// Plays a spread by hiding the shades of its heat map that lie after the chosen tick.

players.set("spread", (figure, { firstShade, ticksPerShade, lastTick, places }) => {
  const shapes = figure.querySelectorAll("[data-shade]");
  const images = [...figure.querySelectorAll("image")].map(paletteImage);
  const last = Math.ceil(lastTick / ticksPerShade);
  let shown = last;

  function show(step) {
    const firstHidden = firstShade + step + 1;
    for (const shape of shapes) {
      shape.style.visibility = Number(shape.dataset.shade) < firstHidden ? "" : "hidden";
    }
    if (step !== shown) images.forEach((whitenFrom) => whitenFrom(firstHidden));
    shown = step;
    const time = (tick) => Number(`${tick}e-${places}`);
    return `tick ${time(Math.min(step * ticksPerShade, lastTick))} of ${time(lastTick)}`;
  }

  const seconds = Math.min(last * 0.4, 8);
  figure.append(timeline({ name: "Tick", start: last, last, seconds, show }));
});

/**
 * A large map is a PNG whose pixels are shades, so a new palette is a new frame.
 * Returns a function that turns the shades from a number on white.
 */
function paletteImage(image) {
  const text = atob(image.href.baseVal.split(",")[1]);
  const original = Uint8Array.from(text, (character) => character.charCodeAt(0));
  const chunk = text.indexOf("PLTE");
  const [colors, end] = [chunk + 4, chunk + 4 + 3 * 256];

  return (firstHidden) => {
    const bytes = original.slice().fill(255, colors + 3 * firstHidden, end);
    new DataView(bytes.buffer).setUint32(end, crc32(bytes.subarray(chunk, end)));
    const next = Object.assign(new Image(), { src: URL.createObjectURL(new Blob([bytes], { type: "image/png" })) });
    image.dataset.wanted = next.src;
    // The old frame stays until the new one is ready, and a frame that was overtaken is dropped.
    next.onload = () => {
      const isWanted = image.dataset.wanted === next.src;
      URL.revokeObjectURL(isWanted ? image.href.baseVal : next.src);
      if (isWanted) image.href.baseVal = next.src;
    };
  };
}

function crc32(bytes) {
  let sum = ~0;
  for (const byte of bytes) {
    sum ^= byte;
    for (let bit = 0; bit < 8; bit++) sum = (sum >>> 1) ^ (sum & 1 ? 0xedb88320 : 0);
  }
  return ~sum >>> 0;
}
