// Each conflict as a ring of its links, with the weakest one marked.

import { choose, intervals } from "./document.js";
import { drawGraph } from "./graph.js";

const TONES = { event: "intensity", time: "happens-before", missing: "bad" };

/** Order the ends so that neighbours in the chain are neighbours on the ring. */
function alongChain(edges) {
  const ends = new Set();
  const visit = (id) => {
    if (ends.has(id)) return;
    ends.add(id);
    for (const { source, target } of edges) if (id === source || id === target) visit(id === source ? target : source);
  };
  const all = edges.flatMap(({ source, target }) => [source, target]);
  const loose = all.filter((id) => all.indexOf(id) === all.lastIndexOf(id));
  [...loose, ...all].forEach(visit);
  return [...ends];
}

const style = (variable) => [
  { selector: "node", style: {
    shape: "round-rectangle", width: (node) => Math.min(node.data("label").length * 8.5 + 20, 160), height: 28,
    "background-color": (node) => variable(node.data("kind") === "time" ? "marked-too" : "marked"),
    "text-background-opacity": 0, "text-valign": "center", "text-margin-y": 0, "text-max-width": 140,
  } },
  { selector: "edge", style: { "line-opacity": 1, "font-size": 11, "text-rotation": "none", "text-background-opacity": 1, "control-point-step-size": 70 } },
  { selector: "edge[tone = 'bad']", style: { "line-style": "dashed", width: 2, "font-weight": "bold" } },
];

function draw(conflict) {
  const container = conflict.querySelector(".graph");
  if (!conflict.open || container.graph) return;
  const edges = [...conflict.querySelectorAll("ol li")].map(({ dataset: { source, target, type }, className }) => (
    { source, target, label: type, directed: true, tone: className === "weakest" ? "bad" : "muted" }));
  const ends = alongChain(edges);
  const across = Math.min(Math.max(135, 34 * ends.length), container.clientWidth / 2 - 45);
  const down = Math.max(105, 26 * ends.length);
  const names = ends.map((id) => intervals.get(id).name);
  const nodes = ends.map((id, at) => {
    const angle = Math.PI * (2 * at / ends.length + (ends.length === 2 ? 1 : -0.5));
    const { name, kind } = intervals.get(id);
    const label = names.indexOf(name) === names.lastIndexOf(name) ? name : `${name} (${id})`;
    return { id, label, kind, tone: TONES[kind], position: { x: across * Math.cos(angle), y: down * Math.sin(angle) } };
  });
  container.style.height = `${ends.length < 3 ? 150 : Math.min(640, 2 * down + 40)}px`;
  const graph = drawGraph(container, { nodes, edges }, {
    layout: { name: "preset", padding: 12 }, style, maxZoom: 1.1, onNode: ({ id }) => choose(id),
    userZoomingEnabled: false, userPanningEnabled: false, boxSelectionEnabled: false,
  });
  graph.on("resize", () => graph.fit(12));
}

for (const conflict of document.querySelectorAll(".conflict")) {
  conflict.ontoggle = () => draw(conflict);
  draw(conflict);
}
