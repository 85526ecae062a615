// Drawing a graph with Cytoscape.js, in the stylesheet's colours.

import cytoscape from "./vendor/cytoscape-3.35.1.min.js";

const FORCES = { name: "cose", animate: false, nodeDimensionsIncludeLabels: true, idealEdgeLength: 90 };

const variable = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();

function look() {
  const [ink, muted, surface] = ["ink", "muted", "surface"].map(variable);
  const tones = {};
  const tone = (element) => (tones[element.data("tone")] ??= variable(element.data("tone")) || muted);
  const text = { "text-background-color": surface, "text-background-opacity": 0.9, "text-background-padding": 1 };
  return [
    { selector: "node", style: {
      ...text, width: 12, height: 12, "background-color": tone, label: "data(label)", color: ink,
      "font-family": variable("serif"), "font-size": 16, "text-valign": "bottom", "text-margin-y": 3,
      "text-events": "yes", "text-wrap": "ellipsis", "text-max-width": 170,
    } },
    { selector: "edge", style: {
      width: 1.5, "curve-style": "bezier", "line-color": tone, "target-arrow-color": tone, "line-opacity": 0.7,
    } },
    { selector: "edge[?directed]", style: { "target-arrow-shape": "triangle" } },
    { selector: "edge[?absent]", style: { "line-style": "dashed", "line-opacity": 0.45 } },
    { selector: "edge[label]", style: {
      ...text, label: "data(label)", color: tone, "font-family": variable("sans"), "font-size": 10,
      "text-rotation": "autorotate",
    } },
    { selector: ".pointed", style: { "underlay-color": tone, "underlay-opacity": 0.2, "underlay-padding": 5 } },
  ];
}

/**
 * Draw into `container`, an element of class "graph", and return the Cytoscape instance.
 *
 * A node is {id, label, tone?, position?} and an edge {source, target, label?, tone?, directed?, absent?}.
 * A tone names a colour of the stylesheet, such as "similarity". `onNode` and `onEdge` get the
 * one that was clicked. `style` adds Cytoscape rules; it is given the stylesheet's variables.
 */
export function drawGraph(container, { nodes, edges }, options = {}) {
  const { layout = FORCES, style = () => [], onNode, onEdge, ...others } = options;
  const rules = () => [...look(), ...style(variable)];
  const graph = cytoscape({
    container, layout, style: rules(), minZoom: 0.15, maxZoom: 1.6, autounselectify: true,
    pixelRatio: Math.max(2, devicePixelRatio), // or the labels blur
    elements: {
      nodes: nodes.map(({ position, ...data }) => ({ data, position })),
      edges: edges.map((data) => ({ data: { ...data } })),
    },
    ...others,
  });
  for (const [kind, handle] of [["node", onNode], ["edge", onEdge]]) {
    if (!handle) continue;
    graph.on("tap", kind, ({ target }) => handle(target.data()));
    graph.on("mouseover mouseout", kind, ({ target, type }) => {
      target.toggleClass("pointed", type === "mouseover");
      container.style.cursor = type === "mouseover" ? "pointer" : "";
    });
  }
  const scheme = matchMedia("(prefers-color-scheme: dark)");
  scheme.onchange = () => graph.style(rules());
  graph.on("destroy", () => (scheme.onchange = null));
  container.graph = graph; // a canvas has no elements that a test could look at
  return graph;
}
