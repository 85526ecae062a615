import { EvidencePanel } from "./evidence.js";

new EvidencePanel(document.getElementById("evidence"), location.search);
