"use strict";

const AXIS_ROOM = 70; // pixels beside a live chart's plot
const FINGER = 30; // how far from a point a tap may land

// Paper cannot be unfolded.
addEventListener("beforeprint", () => {
  const closed = document.querySelectorAll("details:not([open])");
  closed.forEach((fold) => (fold.open = true));
  addEventListener("afterprint", () => closed.forEach((fold) => (fold.open = false)), { once: true });
});

// The menus alone say what is drawn. The history entry keeps their choices, so Back restores both.
function startChart(live, number) {
  const chart = live.querySelector(".chart");
  const menus = [...live.querySelectorAll(".menus select")];
  const spec = JSON.parse(live.querySelector("script").textContent);
  const kept = history.state?.[number];
  const picker = pointPicker(live, remember);
  const width = () => Math.min(spec.width, live.clientWidth - AXIS_ROOM);
  let drawing = Promise.resolve();
  let drawn = null;
  let compiled = null; // from Vega-Lite to Vega, by the first drawing

  function remember() {
    const state = { choices: menus.map((menu) => menu.value), picked: picker.picked };
    history.replaceState({ ...history.state, [number]: state }, "");
  }

  function withChoices(vega) {
    compiled ??= structuredClone(vega);
    for (const menu of menus) vega.signals.find((signal) => signal.name === menu.name).value = menu.selectedIndex;
    return { ...vega, width: width() };
  }

  // From scratch: a view that is updated in place keeps its old margins, and rows in their old groups.
  async function draw() {
    const options = { actions: false, renderer: "svg", mode: compiled ? "vega" : "vega-lite", patch: withChoices };
    chart.style.minHeight = `${chart.clientHeight}px`; // the page must not jump meanwhile
    drawn?.finalize();
    drawn = await vegaEmbed(chart, structuredClone(compiled ?? spec), options);
    chart.style.minHeight = "";
  }

  function redraw() {
    live.ariaBusy = "true";
    const mine = (drawing = drawing.then(async () => {
      await draw();
      picker.refresh();
      remember();
      if (mine === drawing) live.ariaBusy = "false";
    }));
  }

  menus.forEach((menu, i) => {
    menu.selectedIndex = Math.max(0, [...menu.options].findIndex((o) => o.value === kept?.choices[i]));
    menu.addEventListener("change", redraw);
  });
  picker.picked = kept?.picked ?? "";
  addEventListener("resize", () => drawn?.vgSpec.width === width() || redraw());
  addEventListener("hashchange", remember);
  redraw();
}

// Names a point and links to its file, for those who cannot hover: by a menu, or by a tap.
function pointPicker(live, onPick) {
  const box = live.querySelector(".pick");
  const [menu, link, output] = ["select", "a", "output"].map((tag) => box.querySelector(tag));
  const points = () => [...live.querySelectorAll(".points_marks path")];
  const nameOf = (point) => String(point.__data__.datum.name);
  const picker = { picked: "", refresh };

  function refresh() {
    const names = points().map(nameOf).sort(new Intl.Collator("en", { numeric: true }).compare);
    menu.replaceChildren(new Option("(none)", ""), ...names.map((name) => new Option(name, name)));
    box.hidden = names.length === 0;
    show();
  }

  function show() {
    const chosen = points().find((point) => nameOf(point) === picker.picked);
    points().forEach((point) => point.toggleAttribute("data-picked", point === chosen));
    menu.value = chosen ? picker.picked : "";
    output.textContent = chosen?.__data__.tooltip ?? "";
    const file = chosen?.__data__.datum.file;
    link.hidden = !file;
    if (file) link.href = file.split("/").map(encodeURIComponent).join("/");
  }

  function pick(name) {
    picker.picked = name;
    show();
    onPick();
  }

  function nearest(event) {
    let best = null;
    let reach = FINGER;
    for (const point of points()) {
      const { x, y, width, height } = point.getBoundingClientRect();
      const distance = Math.hypot(x + width / 2 - event.clientX, y + height / 2 - event.clientY);
      if (distance < reach) [best, reach] = [point, distance];
    }
    return best;
  }

  menu.addEventListener("change", () => pick(menu.value));
  live.querySelector(".chart").addEventListener("pointerup", (event) => {
    if (event.button !== 0) return;
    const hit = event.pointerType === "mouse" && event.target.closest(".points_marks path");
    const point = hit || nearest(event);
    pick(point ? nameOf(point) : "");
    if (hit && !link.hidden) link.click();
  });
  return picker;
}

document.querySelectorAll(".live").forEach(startChart);
