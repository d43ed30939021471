// Shows one figure over the whole window, at any size, with its controls.

const ZOOM_STEP = 1.5;
const MOST_ZOOM = 64;

/** A click on the drawing, or a button after it, enlarges a figure. */
function offerViewer(figure) {
  const opener = button("Enlarge", () => enlarge(figure, opener));
  opener.className = "enlarge";
  figure.querySelector(".stage").onclick = ({ target }) => {
    if (!target.closest(".model, dialog")) enlarge(figure, opener);
  };
  figure.append(opener);
}

function enlarge(figure, opener) {
  const [stage, drawing] = [figure.querySelector(".stage"), figure.querySelector("svg")];
  const [{ width, height }, onPage] = [drawing.viewBox.baseVal, drawing.getBoundingClientRect().width];
  const [standIn, key] = [figure.cloneNode(true), figure.closest(".entry").querySelector(":scope > .key")];
  const whole = () => Math.min((stage.clientWidth - 16) / width, (stage.clientHeight - 16) / height) * width;
  /** The width that the reader chose, if any. */
  let chosen;

  /** Whole if that is larger than it was on the page, and else large enough to read. What is in the middle stays there. */
  function layOut() {
    const wanted = chosen ?? (whole() > 1.2 * onPage ? whole() : Math.max(width, ZOOM_STEP * onPage));
    const middle = (start, seen, all) => (start + seen / 2) / all;
    const x = middle(stage.scrollLeft, stage.clientWidth, stage.scrollWidth);
    const y = middle(stage.scrollTop, stage.clientHeight, stage.scrollHeight);
    viewer.style.setProperty("--width", `${wanted}px`);
    stage.scrollTo(x * stage.scrollWidth - stage.clientWidth / 2, y * stage.scrollHeight - stage.clientHeight / 2);
  }

  function zoom(factor) {
    const wanted = drawing.getBoundingClientRect().width * factor;
    chosen = Math.max(Math.min(whole(), onPage), Math.min(wanted, MOST_ZOOM * width));
    layOut();
  }

  const bar = controls(
    button("Smaller", () => zoom(1 / ZOOM_STEP)),
    button("Larger", () => zoom(ZOOM_STEP)),
    button("Close", () => viewer.close()),
  );
  const viewer = element("dialog", { className: "viewer", ariaLabel: drawing.ariaLabel }, bar);
  const resizing = new ResizeObserver(layOut);
  viewer.onclose = () => {
    resizing.disconnect();
    stage.removeAttribute("tabindex");
    standIn.replaceWith(figure);
    viewer.remove();
    opener.focus({ preventScroll: true });
  };
  figure.replaceWith(standIn);
  viewer.append(figure, key?.cloneNode(true) ?? "");
  document.body.append(viewer);
  viewer.showModal();
  stage.tabIndex = 0;
  stage.focus();
  resizing.observe(viewer);
}
