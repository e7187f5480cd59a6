// The page's requests. Their addresses are relative, so each carries the secret.

import { byId } from "./dom.js";

export const setup = JSON.parse(byId("data").textContent);

async function post(route, body, options) {
  const response = await fetch(route, { method: "POST", body: JSON.stringify(body), ...options }).catch(
    () => {
      throw new Error("The editor's server does not answer. Start it again, and open its new address.");
    },
  );
  if (!response.ok) {
    const { error, consent } = await response.json();
    throw Object.assign(new Error(error), { consent });
  }
  return response;
}

export const ask = async (route, body = {}) => (await post(route, body)).json();

// Lets other tabs take up a holder's draft. The request outlives a page that is closing.
export const leave = (holder) => post("leave", { holder }, { keepalive: true });

// A job's news, the last of which has an `end`. After `signal` aborts there is no more.
export async function* newsOf(order, signal) {
  let reason = "the server has ended";
  try {
    const lines = (await post("search", order, { signal })).body
      .pipeThrough(new TextDecoderStream())
      .getReader();
    let rest = "";
    for (let read = await lines.read(); !read.done; read = await lines.read()) {
      const whole = (rest + read.value).split("\n");
      rest = whole.pop();
      for (const news of whole.map((line) => JSON.parse(line))) {
        if (signal.aborted) {
          return;
        }
        yield news;
        if (news.end) {
          return;
        }
      }
    }
  } catch (error) {
    reason = error.message;
  }
  if (!signal.aborted) {
    yield { end: "stopped", reason };
  }
}
