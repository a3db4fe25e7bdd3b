
"use strict";
const byId = (id) => document.getElementById(id);
const all = (selector) => [...document.querySelectorAll(selector)];
const rows = all("#jobs tbody tr");
document.body.classList.add("scripted");

function filterJobs() {
  const tiles = all(".tile");
  let status = "";
  const apply = () => {
    const words = byId("filter").value.toLowerCase().trim();
    for (const row of rows) {
      row.hidden = (status !== "" && row.dataset.status !== status)
        || !row.textContent.toLowerCase().includes(words);
    }
    byId("shown").textContent = `${rows.filter((row) => !row.hidden).length} of ${rows.length} shown`;
    tiles.forEach((tile) => tile.setAttribute("aria-pressed", tile.dataset.status === status));
  };
  for (const tile of tiles) {
    tile.onclick = () => {
      status = status === tile.dataset.status ? "" : tile.dataset.status;
      apply();
    };
  }
  byId("filter").oninput = apply;
  apply();
}

function focusLineage(svg) {
  const [width, height, columnStep, rowStep] = svg.dataset.grid.split(" ").map(Number);
  const margin = 16;
  const size = svg.getAttribute("viewBox").split(" ").slice(2);
  const leastScale = parseFloat(svg.style.minWidth) / size[0];
  // Nodes are listed so that data flows from earlier to later ones.
  const nodes = all(".node").map((element, order) => ({
    element, order, name: element.firstChild.textContent, edges: [],
    home: element.getAttribute("transform"),
  }));
  const edges = all(".edge").map((element) => {
    const [from, to] = [nodes[element.dataset.from], nodes[element.dataset.to]];
    const [left, right] = from.order < to.order ? [from, to] : [to, from];
    const edge = { element, from, to, left, right, home: element.getAttribute("d") };
    from.edges.push(edge);
    to.edges.push(edge);
    return edge;
  });

  function resize(across, down) {
    svg.setAttribute("width", across);
    svg.setAttribute("height", down);
    svg.style.minWidth = `${across * leastScale}px`;
    svg.setAttribute("viewBox", `0 0 ${across} ${down}`);
  }

  function reach(start, near, far) {
    const found = new Set([start]);
    for (const node of found) {
      for (const edge of node.edges) {
        if (edge[near] === node) found.add(edge[far]);
        else if (edge.element.matches(".forward.back")) found.add(edge[near]);
      }
    }
    return found;
  }

  function arrange(shown, lines) {
    const linked = (node, side) => node.edges
      .filter((edge) => lines.has(edge) && edge[side] !== node).map((edge) => edge[side]);
    for (const node of shown) {
      node.column = linked(node, "left").reduce((most, other) => Math.max(most, other.column + 1), 0);
    }
    const columns = [];
    for (const node of [...shown].reverse()) {
      const next = linked(node, "right");
      if (next.length > 0) node.column = Math.min(...next.map((other) => other.column)) - 1;
      (columns[node.column] ??= []).unshift(node);
    }
    let tallest = 0;
    columns.forEach((column, index) => {
      for (const node of column) {
        const before = linked(node, "left");
        node.y = before.reduce((sum, other) => sum + other.y, 0) / (before.length || 1);
      }
      let free = 0;
      for (const node of column.sort((a, b) => a.y - b.y)) {
        node.x = margin + index * columnStep;
        node.y = Math.max(margin + free, node.y);
        free = node.y - margin + rowStep;
        node.element.setAttribute("transform", `translate(${node.x} ${node.y})`);
      }
      tallest = Math.max(tallest, free);
    });
    for (const { element, left, right } of lines) {
      const [x, y1, y2] = [left.x + width, left.y + height / 2, right.y + height / 2];
      const turn = right.x - (columnStep - width);
      // A line that passes a column runs in the gap between two rows.
      const lane = turn > x ? left.y + height + (rowStep - height) / 2 : y1;
      const passing = turn > x ? `C${x + 14} ${y1} ${x + 14} ${lane} ${x + 28} ${lane}H${turn}` : "";
      element.setAttribute("d",
        `M${x} ${y1}${passing}C${turn + 14} ${lane} ${turn + 14} ${y2} ${right.x - 7} ${y2}H${right.x}`);
    }
    resize((columns.length - 1) * columnStep + width + 2 * margin, tallest + 2 * margin);
  }

  function focus(chosen) {
    for (const item of [...nodes, ...edges]) {
      item.element.setAttribute(item.edges ? "transform" : "d", item.home);
      item.element.classList.remove("away", "chosen", "lit");
    }
    svg.classList.toggle("focused", Boolean(chosen));
    byId("everything").hidden = !chosen;
    if (!chosen) {
      byId("focus").textContent = "Choose a box to see only what feeds it and what it feeds.";
      resize(...size);
      return;
    }
    const [up, down] = [reach(chosen, "to", "from"), reach(chosen, "from", "to")];
    const shown = new Set(nodes.filter((node) => up.has(node) || down.has(node)));
    const lines = new Set(edges.filter((edge) => shown.has(edge.from) && shown.has(edge.to)));
    nodes.forEach((node) => node.element.classList.toggle("away", !shown.has(node)));
    edges.forEach((edge) => edge.element.classList.toggle("away", !lines.has(edge)));
    chosen.element.classList.add("chosen");
    arrange(shown, lines);
    const jobs = (side) => [...side].filter((node) => node !== chosen && node.element.matches(".job")).length;
    byId("focus").textContent = `${chosen.name} · jobs upstream: ${jobs(up)} · jobs downstream: ${jobs(down)}`;
    chosen.element.scrollIntoView({ block: "nearest", inline: "center" });
    byId("lineage").scrollIntoView({ block: "nearest" });
  }

  const jobsByName = new Map();
  for (const node of nodes) {
    const light = (on) => node.edges.forEach((edge) => edge.element.classList.toggle("lit", on));
    node.element.onmouseenter = () => light(true);
    node.element.onmouseleave = () => light(false);
    node.element.onclick = () => focus(node.element.matches(".chosen") ? null : node);
    node.element.onkeydown = (event) => { if (event.key === "Enter") node.element.onclick(); };
    byId("names").append(new Option("", node.name));
    if (node.element.matches(".job")) jobsByName.set(node.name, node);
  }
  for (const link of rows.map((row) => row.querySelector("a"))) {
    if (jobsByName.has(link.textContent)) {
      link.href = "#lineage";
      link.onclick = () => focus(jobsByName.get(link.textContent));
    }
  }
  byId("find").onchange = ({ target }) => {
    const words = target.value.toLowerCase().trim();
    const found = nodes.find((node) => node.name === target.value)
      ?? nodes.find((node) => node.name.toLowerCase().includes(words));
    focus(words === "" ? null : found);
    if (!found) byId("focus").textContent = "No job or dataset has that name.";
  };
  byId("everything").onclick = () => focus(null);
  focus(null);
}

filterJobs();
if (byId("graph")) focusLineage(byId("graph"));
