// Where the user's language has a decimal comma, a spreadsheet takes 0.8 for text or for a date.

import { changed } from "./common.js";

if ((0.5).toLocaleString(navigator.language).includes(",")) {
  for (const link of document.querySelectorAll(".downloads a")) link.href = changed(link.href, { decimal: "comma" });
}
