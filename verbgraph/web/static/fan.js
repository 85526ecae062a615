// A verb's relations as a fan: the verb in the middle, and a run of rows for each kind of relation.
// A force layout of a few hundred edges is a ball of labels; here every label has a row of its own.

import { drawGraph } from "./graph.js";

const ROW = 23;
const MOST_ROWS = { 1: 28, 2: 40 }; // by the number of sides
const TWO_SIDES_FROM = 560; // pixels of width
const LABEL = 150; // pixels
const BEND = 0.3;

/**
 * Share the rows out in turn, so that a small group shows whole and a large one its best.
 * The inferred groups get the rows that the others leave.
 */
function shares(groups, rows) {
  const counts = groups.map(() => 0);
  for (const inferred of [false, true]) {
    for (let round = 0; round < rows; round++) {
      groups.forEach((group, at) => {
        if (group.inferred === inferred && round < group.edges.length && counts.reduce((a, b) => a + b) < rows) counts[at]++;
      });
    }
  }
  return counts;
}

/** Put what points at the verb on its left, what it points at on its right, and level the rest. */
function sidesOf(groups, count) {
  if (count === 1) return [[], groups];
  if (groups.length === 1 && groups[0].shown.length > 12) {
    const [group] = groups;
    const half = Math.ceil(group.shown.length / 2);
    return [[{ ...group, shown: group.shown.slice(0, half), more: 0 }], [{ ...group, shown: group.shown.slice(half), title: "" }]];
  }
  const sides = ["in", "out"].map((direction) => groups.filter((group) => group.direction === direction));
  for (const group of groups.filter(({ direction }) => direction === "both")) {
    sides[height(sides[0]) <= height(sides[1]) ? 0 : 1].unshift(group);
  }
  return sides.map((side) => side.sort((a, b) => a.inferred - b.inferred));
}

const height = (side) => side.reduce((rows, group) => rows + group.shown.length + (group.more ? 2.4 : 1.4), 0) * ROW;

const style = (variable) => [
  { selector: "node[side]", style: {
    width: 9, height: 9, "text-valign": "center", "text-margin-y": 0, "text-max-width": LABEL,
    "text-halign": (node) => (node.data("side") < 0 ? "left" : "right"),
    "text-margin-x": (node) => node.data("side") * 6,
    "border-width": 1.5, "border-color": (node) => variable(node.data("tone")),
  } },
  { selector: "node[side][!attested]", style: { "background-color": variable("surface") } },
  { selector: "node[?heading]", style: {
    "border-width": 0, "background-opacity": 0, events: "no", color: (node) => variable(node.data("tone")),
    "font-family": variable("sans"), "font-size": 12, "font-weight": "bold", "text-max-width": LABEL + 20,
    "text-margin-x": (node) => node.data("side") * -10,
  } },
  { selector: "node[more]", style: { "font-weight": "normal" } },
  { selector: "#verb", style: {
    shape: "round-rectangle", width: "data(width)", height: 36, "background-color": variable("ink"),
    color: variable("surface"), "text-background-opacity": 0, "text-valign": "center", "text-margin-y": 0,
    "font-size": 18, "font-weight": "bold", "text-max-width": "data(width)", events: "no",
  } },
  { selector: "edge", style: {
    "curve-style": "unbundled-bezier", "edge-distances": "node-position", "control-point-weights": "data(weights)",
    "control-point-distances": "data(distances)", width: "data(width)", "line-opacity": 0.45, "arrow-scale": 0.8,
  } },
  { selector: "edge[?inferred]", style: { "line-style": "dashed" } },
  { selector: "edge.chosen", style: { width: 3.5, "line-opacity": 1, "z-index": 1 } },
  { selector: "node.chosen", style: {
    "font-weight": "bold", "text-background-color": variable("marked-too"), "text-background-opacity": 1,
    "text-background-padding": 3, "text-background-shape": "round-rectangle",
  } },
];

/**
 * An S-curve that leaves and arrives level, in the terms in which Cytoscape wants its control points.
 * `bends` are their shares of `dx` from each end. One inside a node would leave the edge undrawn.
 */
function curve(dx, dy, [first, second]) {
  const length = Math.hypot(dx, dy);
  const [along, across] = [(dx * dx) / length ** 2, (dx * dy) / length];
  return { weights: [first * along, 1 - second * along], distances: [-first * across, second * across] };
}

/**
 * Draw `groups` of {relation, reading, direction, inferred, edges}, whose edges are {id, label, weight,
 * attested}, the best first. `onOpen` gets the id of a clicked edge. Return how many edges had room.
 */
export function drawFan(container, lemma, groups, onOpen) {
  container.graph?.destroy();
  const width = container.clientWidth;
  const count = width < TWO_SIDES_FROM ? 1 : 2;
  const counts = shares(groups, MOST_ROWS[count]);
  const sides = sidesOf(groups.map((group, at) => ({
    ...group,
    shown: group.edges.slice(0, counts[at]),
    title: group.inferred ? `${group.reading} (inferred)` : group.reading,
    more: group.edges.length - counts[at],
  })).filter(({ shown }) => shown.length), count);

  const tall = Math.max(220, ...sides.map(height)) + ROW;
  const pill = Math.min(lemma.length * 9 + 26, count === 1 ? width * 0.28 : 170);
  const centre = { x: count === 1 ? pill / 2 + 2 : width / 2, y: tall / 2 };
  const reach = Math.min(260, width - centre.x - LABEL - 12);
  const bends = [(pill / 2 + 12) / reach, BEND];
  const nodes = [{ id: "verb", label: lemma, width: pill, position: { ...centre } }];
  const edges = [];
  sides.forEach((own, at) => {
    const side = at ? 1 : -1;
    let y = centre.y - height(own) / 2;
    const place = (rows) => ({ x: centre.x + side * reach, y: (y += rows * ROW) });
    for (const { relation: tone, direction, inferred, title, shown, more } of own) {
      nodes.push({ id: `heading ${nodes.length}`, label: title, heading: true, tone, side, position: place(1) });
      for (const { id, label, weight, attested } of shown) {
        const position = place(1);
        const sign = direction === "in" ? -1 : 1;
        nodes.push({ id, opens: id, label, attested, tone, side, position });
        edges.push({
          opens: id, tone, inferred, directed: direction !== "both", width: 0.8 + 1.4 * weight,
          ...(sign > 0 ? { source: "verb", target: id } : { source: id, target: "verb" }),
          ...curve(sign * side * reach, sign * (y - centre.y), sign > 0 ? bends : bends.toReversed()),
        });
      }
      if (more) nodes.push({ id: `more ${nodes.length}`, label: `and ${more} more`, heading: true, more, tone: "muted", side, position: place(1) });
      place(0.4);
    }
  });

  container.style.height = `${tall}px`;
  const open = ({ opens }) => onOpen(opens);
  // The drawing always fits, so the wheel and a finger are left to scroll the page.
  drawGraph(container, { nodes, edges }, {
    layout: { name: "preset", fit: false }, style, onNode: open, onEdge: open,
    userZoomingEnabled: false, userPanningEnabled: false, boxSelectionEnabled: false, autoungrabify: count === 1,
  });
  return edges.length;
}
