// Runs in a Web Worker, and holds one socket. Its first message is the address, and it sends on
// all the later ones.
//
// Chromium hands a reply over in pieces of 1,000 bytes. A page that is busy drawing may take only
// one piece between two frames, and the reply is then late. From here it comes in one piece.

/**
 * @typedef {{kind: "open"} | {kind: "closed", code: number} | {kind: "reply", text: string}} SocketNews
 */

/** A longer request waits for the server's word: see svmviz/hosts/streamlit/live.py. */
const LONG_REQUEST = 50000;
const MAY_I_SEND = "?";
const GO_AHEAD = "!";

const tellPage = (/** @type {SocketNews} */ news) => self.postMessage(news);

self.onmessage = ({ data: address }) => {
  const socket = new WebSocket(address);
  /** The newest request, while it waits for that word. */
  let held = "";

  function sendHeld() {
    if (held) socket.send(held);
    held = "";
  }

  socket.onopen = () => tellPage({ kind: "open" });
  socket.onmessage = ({ data: text }) =>
    text === GO_AHEAD ? sendHeld() : tellPage({ kind: "reply", text });
  socket.onclose = ({ code }) => tellPage({ kind: "closed", code });
  self.onmessage = ({ data: request }) => {
    const hasAsked = held !== "";
    held = request;
    if (request.length <= LONG_REQUEST) sendHeld();
    else if (!hasAsked) socket.send(MAY_I_SEND);
  };
};
