// Talking to the server, and making elements. Strings only ever become text nodes.

/** An element: el("a", {href: "/"}, "text", anotherElement). */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

export const link = (path, parameters) => `${path}?${new URLSearchParams(parameters)}`;

/** Keep a page's state in its address, for Back, reload and bookmarks. Null removes a parameter. */
export function remember(parameters) {
  history.replaceState(null, "", changed(location.pathname + location.search, parameters));
}

/** An address with some parameters set. A list repeats its parameter. */
export function changed(address, parameters) {
  const url = new URL(address, location.href);
  for (const [name, value] of Object.entries(parameters)) {
    url.searchParams.delete(name);
    for (const each of [value ?? []].flat()) url.searchParams.append(name, each);
  }
  return url.pathname + url.search;
}

/** What a template put in <script type="application/json" id="...">. */
export const embedded = (id) => JSON.parse(document.getElementById(id).textContent);

/** Like fetch, but any failure is thrown as an Error with a `remedy`. */
export async function ask(address, options = {}) {
  let response;
  try {
    response = await fetch(address, options);
  } catch (error) {
    if (error.name === "AbortError") throw error;
    throw failure("The server does not answer.", "Check that verbgraph serve still runs.");
  }
  if (response.ok) return response;
  const { cause, remedy, ...details } = await response.json().catch(() => ({}));
  const error = failure(cause ?? `The server answered ${response.status}.`, remedy ?? "Try again.");
  throw Object.assign(error, details, { status: response.status });
}

export async function post(address, body) {
  const headers = { "Content-Type": "application/json" };
  return (await ask(address, { method: "POST", headers, body: JSON.stringify(body) })).json();
}

const failure = (cause, remedy) => Object.assign(new Error(cause), { remedy });

/** The element that shows what `ask` threw. */
export const problem = (error) =>
  el("div", { class: "notice bad", role: "alert" }, el("strong", {}, error.message), " ", error.remedy ?? "");

/** Elements from HTML that one of the server's templates made, and so escaped. */
export function markup(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}
