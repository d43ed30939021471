// Drives the files that `--html` and `--svg` write. Run it with `.ci/browser`.

const assert = require("node:assert/strict");
const { spawnSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { after, before, test } = require("node:test");
const { pathToFileURL } = require("node:url");
const { chromium } = require("playwright-core");

const GALLERY = path.join(__dirname, "../../specs");
const folder = fs.mkdtempSync(path.join(os.tmpdir(), "puzzlespec-"));
let browser;

before(async () => {
  browser = await chromium.launch({
    executablePath: process.env.CHROMIUM,
    chromiumSandbox: process.getuid?.() !== 0,
    args: ["--disable-gpu", "--disable-quic"],
  });
});

after(async () => {
  await browser?.close();
  fs.rmSync(folder, { recursive: true });
});

/** A test of the page for a spec. Any error on the page, or any request beyond the file, fails it. */
function check(name, { spec, paths = [], format = "html", option = format, more = [], status = 0, context = {} }, body) {
  test(name, async () => {
    const file = path.join(folder, `picture.${format}`);
    const run = spawnSync(process.env.PUZZLESPEC, ["run", ...(spec ? ["-"] : paths), `--${option}`, file, ...more], {
      input: spec,
      stdio: ["pipe", "ignore", "pipe"],
    });
    assert.equal(run.status, status, String(run.error ?? run.stderr));
    const [page, address, faults] = [await browser.newPage(context), pathToFileURL(file).href, []];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => faults.push(message.text()));
    page.on("request", (request) => {
      if (request.url() !== address && !/^(data|blob):/.test(request.url())) faults.push(request.url());
    });
    await page.goto(address);
    await body(page);
    await page.close();
    assert.deepEqual(faults, []);
  });
}

const press = (page, name) => page.getByRole("button", { name }).click();
const slide = (page, name, value) => page.getByRole("slider", { name }).fill(String(value));
const visibleFigures = (page) => page.locator("figure:visible");

/** The text that reaches outside the picture that it is in. */
const clippedTexts = (page) =>
  page.evaluate(() =>
    [...document.querySelectorAll("svg:not(.model) text")]
      .filter((text) => text.checkVisibility())
      .filter((text) => {
        const [box, frame] = [text, text.ownerSVGElement].map((node) => node.getBoundingClientRect());
        return Math.max(frame.left - box.left, box.right - frame.right, box.bottom - frame.bottom) > 1.5;
      })
      .map((text) => text.textContent),
  );

/** The pictures that are wider than their place, or taller than the window. */
const croppedPictures = (page) =>
  page.locator(".stage:visible, .key:visible").evaluateAll((all) =>
    all
      .filter((one) => one.scrollWidth > one.clientWidth + 1 || one.firstElementChild.getBoundingClientRect().height > innerHeight)
      .map((one) => one.closest("section").querySelector("h2").textContent),
  );

check("every puzzle of the gallery has its spec, an answer and a picture", { paths: [GALLERY] }, async (page) => {
  const sections = await page.locator("section").all();
  assert.ok(sections.length >= 20);
  for (const section of sections) {
    assert.match(await section.locator("pre").innerText(), /(fold|tile|spread)[^]*expect/);
    assert.match(await section.locator(".answer").first().innerText(), /✓/);
    assert.ok(await visibleFigures(section).count());
  }
  assert.deepEqual(await clippedTexts(page), []);
  for (const width of [1280, 360]) {
    await page.setViewportSize({ width, height: 700 });
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
    assert.deepEqual(await croppedPictures(page), []);
  }
  assert.equal(await page.locator("figure:not(:has(> .enlarge))").count(), 0);
});

check("the gallery's sheet is one picture with all its text inside", { paths: [GALLERY], format: "svg" }, async (page) => {
  assert.equal(await page.locator("parsererror").count(), 0);
  assert.ok((await page.locator("text").count()) > 1000);
  assert.deepEqual(await clippedTexts(page), []);
});

const STRIP = "tile { grid 2 x 4; pieces any domino; list }";

check("the buttons and arrow keys step through the solutions", { spec: STRIP }, async (page) => {
  const seen = new Set();
  for (const number of [1, 2, 3, 4, 5]) {
    assert.equal(await page.locator("output").innerText(), `${number} of 5`);
    seen.add(await visibleFigures(page).innerHTML());
    await press(page, "Next");
  }
  assert.equal(seen.size, 5);
  await press(page, "Previous");
  await page.keyboard.press("ArrowLeft");
  assert.equal(await page.locator("output").innerText(), "4 of 5");
  await press(page, "Show all");
  assert.equal(await visibleFigures(page).count(), 5);
});

check("without scripts every solution shows", { spec: STRIP, context: { javaScriptEnabled: false } }, async (page) => {
  assert.equal(await visibleFigures(page).count(), 5);
});

check("a spread plays tick by tick", { spec: "spread { grid { *.. / .#. / ... } }" }, async (page) => {
  const ticks = async () => (await page.locator("g[data-shade] text:visible").allTextContents()).join("");
  assert.equal(await ticks(), "1122334");
  await slide(page, "Tick", 2);
  assert.equal(await ticks(), "1122");
  assert.equal(await page.locator("path[data-shade]:visible").count(), 4, "the wall and three ticks");
  await press(page, "Play");
  await page.getByText("tick 4 of 4").waitFor();
  assert.equal(await ticks(), "1122334");
});

const MILLION = `spread { grid {\n*${".".repeat(999)}\n${`${".".repeat(1000)}\n`.repeat(999)}} }`;

check("a map of a million cells is a few elements, and plays too", { spec: MILLION }, async (page) => {
  assert.ok((await page.locator("*").count()) < 300);
  await slide(page, "Tick", 50);
  assert.equal(await page.locator("output").innerText(), "tick 450 of 1998");
  await page.waitForFunction(() => {
    const image = document.querySelector("image");
    return image.href.baseVal === image.dataset.wanted;
  });
  const reached = await page.locator("image").first().evaluate((image) => {
    const canvas = new OffscreenCanvas(1000, 1000).getContext("2d");
    return image.decode().then(() => {
      canvas.drawImage(image, 0, 0, 1000, 1000);
      return new Uint32Array(canvas.getImageData(0, 0, 1000, 1000).data.buffer).filter((pixel) => ~pixel).length;
    });
  });
  assert.equal(reached, (451 * 452) / 2);
});

/** How many edges of the model's squares meet no other edge on the screen. */
const openEdges = (page) =>
  page.locator(".model").evaluate((model) => {
    const middles = [...model.children].flatMap((square) => {
      const corners = [...square.firstChild.points].map((corner) => corner.matrixTransform(square.getCTM()));
      return corners.map((corner, at) => [corner.x + corners[(at + 1) % 4].x, corner.y + corners[(at + 1) % 4].y]);
    });
    const meet = (one, other) => one !== other && Math.hypot(one[0] - other[0], one[1] - other[1]) < 0.05;
    return middles.filter((one) => !middles.some((other) => meet(one, other))).length;
  });

for (const [name, puzzle, seams] of [
  ["a cube", "grid { ..5. / 1234 / ..6. }", 7],
  ["a solid with a valley", "into solid { XX / X. }; find net", null],
  ["a net that must be cut", "grid { ##### / #..#. / ####. / #.##. }; into box 1 x 1 x 3; allow cuts", 14],
]) {
  check(`the slider closes ${name}`, { spec: `fold { ${puzzle} }` }, async (page) => {
    await slide(page, "Fold", 50);
    const open = await openEdges(page);
    assert.ok(seams ? open === 2 * seams : open > 0, `${open} edges are open`);
    await slide(page, "Fold", 100);
    assert.equal(await openEdges(page), 0);
  });
}

check("a folded die shows three faces, and turns when dragged", { spec: "fold { grid { ..e. / abcd / ..f. } }" }, async (page) => {
  const faces = async () => (await page.locator(".model text:visible").allTextContents()).filter(isNaN).sort();
  await slide(page, "Fold", 0);
  assert.deepEqual(await faces(), [..."abcdef"]);
  await slide(page, "Fold", 100);
  const before = await faces();
  assert.equal(before.length, 3);
  const { x, y } = await page.locator(".model").boundingBox();
  await page.mouse.move(x + 20, y + 20);
  await page.mouse.down();
  await page.mouse.move(x + 300, y + 20, { steps: 4 });
  assert.notDeepEqual(await faces(), before);
});

const NAME = "</script></pre><script>console.log(1)</script><img src=x> &amp; ' ]]> <!-- 日本語";
const MARKUP = `fold "${NAME}" for p in "<u>" { legend { face: ' others }; grid {\n. . <b> .\n& </g> 日本 ' \n. . <!-- .\n} }`;

for (const format of ["html", "svg"]) {
  check(`names and labels stay text in ${format}`, { spec: MARKUP, format }, async (page) => {
    const texts = await page.locator(format === "html" ? "h2, h3, text" : "text").allTextContents();
    for (const text of [`fold "${NAME}"`, "p = <u>", "<b>", "&", "</g>", "日本", "'", "<!--"]) {
      assert.ok(texts.includes(text), text);
    }
    assert.equal(await page.locator("img, b, u, parsererror").count(), 0);
    if (format === "html") assert.equal(await page.locator("pre").textContent(), `${MARKUP}\n`);
  });
}

/** The drawings that print shows, with their sizes. */
async function printed(page) {
  await page.emulateMedia({ media: "print" });
  const drawings = await page.locator(".stage > svg:visible").evaluateAll((all) =>
    all.map((drawing) => [drawing.getBoundingClientRect().width, drawing.innerHTML]),
  );
  await page.emulateMedia({ media: "screen" });
  return drawings;
}

check("print shows a whole spread, wherever its slider stands", { spec: "spread { grid { *..... } }" }, async (page) => {
  await slide(page, "Tick", 1);
  await page.emulateMedia({ media: "print" });
  assert.deepEqual(await page.locator("g[data-shade] text:visible").allTextContents(), [..."12345"]);
});

check("all 11 nets stand side by side, and print alike whatever was clicked", { spec: "fold { list nets }" }, async (page) => {
  const before = await printed(page);
  assert.equal(before.length, 11);
  await press(page, "Next");
  assert.deepEqual(await printed(page), before);
  await press(page, "Show all");
  assert.equal(await visibleFigures(page).count(), 11);
  assert.ok((await page.locator(".figures").boundingBox()).height < 700);
  assert.deepEqual(await printed(page), before);
});

const NETS = ["A", "B", "C", "D"].map((name, tall) => `fold Net${name} { grid { ${"QQQQ / ".repeat(3 * tall + 1)}x... } }`);

check("in print a heading is on its picture's page", { spec: NETS.join("\n") }, async (page) => {
  const text = spawnSync("pdftotext", ["-", "-"], { input: await page.pdf({ format: "Letter" }), encoding: "utf8" });
  const pages = text.stdout.split("\f");
  assert.ok(pages.length > 3);
  for (const name of "ABCD") {
    assert.match(pages.find((words) => words.includes(`fold Net${name}\n`)), new RegExp(`fold Net${name}\n[^{]*^Q`, "m"));
  }
});

const HEXOMINOES = "fold for net in each hexominoes { grid $net }";

check("35 nets print on one page", { spec: HEXOMINOES, option: "questions" }, async (page) => {
  for (const format of ["A4", "Letter"]) {
    assert.equal((await page.pdf({ format })).toString("latin1").match(/\/Type \/Page\b/g).length, 1, format);
  }
});

const BOOKLET = { paths: [`${GALLERY}/tile/booklet.puzzle`], option: "questions" };

/** The letters on each printed page, without the spaces, which turned text does not keep. */
async function pagesOf(page, format) {
  const text = spawnSync("pdftotext", ["-raw", "-", "-"], { input: await page.pdf({ format }), encoding: "utf8" });
  return text.stdout.split("\f").slice(0, -1).map((words) => words.replace(/\s/g, ""));
}

for (const [size, most] of [[null, 3], [10, 5], [20, 14]]) {
  const more = size ? ["--cell-size", String(size)] : [];
  check(`the booklet prints whole cards on at most ${most} pages`, { ...BOOKLET, more }, async (page) => {
    for (const format of ["A4", "Letter"]) {
      const pages = await pagesOf(page, format);
      assert.ok(pages.length <= most, `${pages.length} of ${format}`);
      const numbers = pages.flatMap((words) => [...words.matchAll(/challenge(\d+)/g)].map((found) => Number(found[1])));
      assert.deepEqual(numbers, Array.from({ length: 12 }, (_, card) => card + 1));
      for (const words of pages) assert.equal(words.split("challenge").length, words.split("Useeachpiece").length);
    }
    await page.emulateMedia({ media: "print" });
    const widths = await page.locator("svg:visible").evaluateAll((all) => all.map((drawing) => drawing.getBoundingClientRect().width));
    assert.ok(Math.max(...widths) <= 688, "none is wider than A4 has room for");
  });
}

const LONG_MAP = `spread { grid { ${Array.from({ length: 90 }, (_, cell) => 101 + cell).join(" ")} }; cost labels; source (1, 1) }`;

check("a map that is wider than the page prints in parts, with every cost", { spec: LONG_MAP, option: "questions" }, async (page) => {
  assert.equal(await page.locator(".parts:visible").count(), 0);
  await page.emulateMedia({ media: "print" });
  const whole = await page.locator(".parts svg svg text").evaluateAll((all) =>
    all
      .filter((text) => {
        const [box, part] = [text, text.ownerSVGElement.ownerSVGElement].map((node) => node.getBoundingClientRect());
        return box.left >= part.left && box.right <= part.right && part.width <= 688;
      })
      .map((text) => Number(text.textContent)),
  );
  assert.equal(new Set(whole.filter((cost) => cost > 100)).size, 90);
  assert.equal(await page.locator(".stage:visible").count(), 0);
});

check("a best packing stands beside its proof", { spec: "tile { grid 5 x 5; pieces any O4; allow gaps; maximize pieces }" }, async (page) => {
  assert.equal(await visibleFigures(page).count(), 2);
  assert.ok(await page.getByText("the whole board scores 4").isVisible());
});

check("a cell prints at its set size", { spec: STRIP, more: ["--cell-size", "12.5"] }, async (page) => {
  await page.emulateMedia({ media: "print" });
  const { width } = await page.locator("[shape-rendering]").first().boundingBox();
  assert.ok(Math.abs((width * 25.4) / 96 - 4 * 12.5) < 0.05, `${width} px`);
});

const PHONE = { viewport: { width: 390, height: 800 } };

check("on a phone a wide map fits, and can be read when enlarged", { paths: [`${GALLERY}/spread/floor-plan.puzzle`], context: PHONE }, async (page) => {
  assert.deepEqual(await croppedPictures(page), []);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
  await page.getByRole("button", { name: "Enlarge" }).first().click();
  const stage = page.locator("dialog .stage");
  await page.waitForFunction(() => document.querySelector("dialog").style.length);
  const sizes = await stage.locator("g[data-shade] text:visible").evaluateAll((all) =>
    all.map((text) => text.getAttribute("font-size") * text.getScreenCTM().a),
  );
  assert.ok(sizes.length > 100 && Math.min(...sizes) >= 9);
  assert.ok(await stage.evaluate((one) => ((one.scrollLeft = 50), one.scrollLeft === 50)));
  await press(page, "Close");
  await stage.waitFor({ state: "detached" });
  assert.deepEqual(await croppedPictures(page), []);
});

const REMARK = `${"and so on, ".repeat(40)}to the end`;

check("a long comment is whole, and wraps", { spec: `// ${REMARK}\nfold { count nets } // ${REMARK}`, context: PHONE }, async (page) => {
  assert.deepEqual(await page.locator(".comment").allTextContents(), [`// ${REMARK}`, `// ${REMARK}`]);
  assert.ok(await page.locator("pre").evaluate((text) => text.scrollWidth <= text.clientWidth));
});

check("the model marks opposite faces, and turns by keyboard", { spec: "fold { grid { ..e. / abcd / ..f. }; find opposite of a }" }, async (page) => {
  const model = page.locator(".model");
  const marked = await model.locator("> g:has([data-ring]) text").allTextContents();
  assert.deepEqual(marked.filter(isNaN).sort(), ["a", "c"]);
  const before = await model.innerHTML();
  await page.keyboard.press("Tab");
  await page.keyboard.press("ArrowRight");
  assert.notEqual(await model.innerHTML(), before);
});

check("the slider closes all but the rim of an open box", { spec: "fold { into open box 2 x 3 x 1; find net }" }, async (page) => {
  await slide(page, "Fold", 100);
  assert.equal(await openEdges(page), 10);
});

const DATES = "spread for month in 1..12 for day in 1..31 { grid { *.. / ... } }";

check("a long sweep has an index, and shows the runs that it leads to", { spec: DATES }, async (page) => {
  assert.equal(await page.locator(".index a").count(), 372);
  assert.ok((await page.evaluate(() => document.documentElement.scrollHeight)) < 4000);
  await page.locator(".index p", { hasText: "month = 10," }).getByRole("link", { name: "6", exact: true }).click();
  const run = page.locator(".run", { has: page.getByText("month = 10, day = 6", { exact: true }) });
  const { y } = await run.boundingBox();
  assert.ok(y >= -1 && y < page.viewportSize().height, `${y}`);
  await run.getByRole("button", { name: "Open" }).click();
  await slide(run, "Tick", 1);
  assert.equal(await run.locator("output").innerText(), "tick 1 of 3");
});

const FAILING = "tile { grid 2 x 2; pieces any domino; count expect 2; count expect 3 }";

check("a dark theme gives a dark page, on which a failure stands out", { spec: FAILING, status: 1, context: { colorScheme: "dark" } }, async (page) => {
  const colors = (selector, property) =>
    page.locator(selector).evaluateAll((all, name) => all.map((node) => getComputedStyle(node)[name].match(/\d+/g).map(Number)), property);
  assert.ok(Math.max(...(await colors("body", "backgroundColor"))[0]) < 50);
  assert.ok(Math.min(...(await colors(".stage", "backgroundColor"))[0]) > 200, "dark ink lies on pale paper");
  const [[red, green], [failedRed, failedGreen]] = await colors(".answer", "color");
  assert.ok(Math.abs(red - green) < 10 && failedRed - failedGreen > 50);
  await page.emulateMedia({ media: "print" });
  assert.deepEqual((await colors("body", "backgroundColor"))[0], [255, 255, 255]);
});

const BURR = { paths: [`${GALLERY}/tile/burr.puzzle`] };
const SOMA = "tile { grid 3 x 3 x 3; pieces soma }";

const snapshot = (page) => page.locator("canvas.model").first().evaluate((model) => model.toDataURL());

/** How many separate patches the model has on the screen. */
const patches = (page) =>
  page.locator("canvas.model").first().evaluate((model) => {
    const copy = new OffscreenCanvas(model.width, model.height).getContext("2d");
    copy.drawImage(model, 0, 0);
    const { data, width } = copy.getImageData(0, 0, model.width, model.height);
    const left = new Set(Array.from({ length: data.length / 4 }, (_, pixel) => pixel).filter((pixel) => data[4 * pixel + 3] > 200));
    let count = 0;
    for (const first of left) {
      const patch = [first];
      left.delete(first);
      for (const pixel of patch) patch.push(...[1, -1, width, -width].map((step) => pixel + step).filter((next) => left.delete(next)));
      count += patch.length > 20;
    }
    return count;
  });

check("a solid turns by mouse, touch and keyboard", { spec: SOMA, context: { hasTouch: true } }, async (page) => {
  const model = page.locator(".model");
  await model.scrollIntoViewIfNeeded();
  const [{ x, y }, views] = [await model.boundingBox(), [await snapshot(page)]];
  await page.mouse.move(x + 20, y + 20);
  await page.mouse.down();
  await page.mouse.move(x + 70, y + 30);
  await page.mouse.up();
  views.push(await snapshot(page));
  const screen = await page.context().newCDPSession(page);
  for (const [type, right] of [["touchStart", 20], ["touchMove", 60], ["touchMove", 90], ["touchEnd"]]) {
    await screen.send("Input.dispatchTouchEvent", { type, touchPoints: right ? [{ x: x + right, y: y + 20 }] : [] });
  }
  views.push(await snapshot(page));
  await model.press("ArrowUp");
  views.push(await snapshot(page));
  assert.equal(new Set(views).size, 4);
});

check("a solid opens up, and loses its top layers", { spec: "tile { piece slab 2 x 2; grid 2 x 2 x 2; pieces 2 fixed slab }" }, async (page) => {
  assert.equal(await patches(page), 1);
  await slide(page, "Open up", 100);
  assert.equal(await patches(page), 2);
  await slide(page, "Layers", 1);
  assert.equal(await patches(page), 1);
});

check("a burr is built from its loose pieces, and taken apart again", BURR, async (page) => {
  const [finished, words] = [await snapshot(page), page.locator(".in-steps output")];
  assert.equal(await words.innerText(), "the finished puzzle");
  const steps = (await page.locator(".strip > svg").count()) - 1;
  await slide(page, "Moves", 0);
  assert.equal(await words.innerText(), "the loose pieces");
  assert.equal(await patches(page), 6);
  const moves = page.getByRole("slider", { name: "Moves" });
  const reaches = (value) => page.waitForFunction(([slider, wanted]) => slider.valueAsNumber === wanted, [handle, value]);
  const handle = await moves.elementHandle();
  for (let step = 1; step <= steps; step++) {
    await press(page, "Step on");
    await reaches(20 * step);
    const printed = (await page.locator(".strip > svg").nth(step).locator("text").allTextContents()).join(" ");
    assert.equal(await words.innerText(), `building, ${printed.replace(".", ` of ${steps}:`)}`);
  }
  assert.equal(await snapshot(page), finished);
  await moves.press("ArrowLeft");
  await reaches(20 * (steps - 1));
  assert.match(await words.innerText(), /^taking apart, 1 of \d+: slide .* by 1$/);
  await press(page, "Take apart");
  await page.getByText("the loose pieces").waitFor();
});

check("print has a burr's steps in place of its model", BURR, async (page) => {
  assert.equal(await page.locator(".strip:visible").count(), 0);
  await page.emulateMedia({ media: "print" });
  assert.ok((await page.locator(".strip > svg:visible:has(g path)").count()) > 6);
  assert.equal(await page.locator(".model:visible").count(), 0);
  assert.deepEqual(await clippedTexts(page), []);
});

check("the model works in a sandboxed frame", BURR, async (page) => {
  const html = fs.readFileSync(new URL(page.url()), "utf8");
  await page.evaluate((srcdoc) => {
    document.body.replaceChildren(Object.assign(document.createElement("iframe"), { sandbox: "allow-scripts", width: 900, height: 900, srcdoc }));
  }, html);
  const frame = page.frameLocator("iframe");
  await slide(frame, "Moves", 0);
  assert.equal(await patches(frame), 6);
});
