// Runs in a Web Worker, and holds one socket. Its first message is the address, and it sends on
// all the later ones.
//
// Chromium hands a reply over in pieces of 1,000 bytes. A page that is busy drawing may take only
// one piece between two frames, and the reply is then late. From here it comes in one piece.

/** @typedef {{kind: "open"} | {kind: "closed", code: number} | {kind: "reply", text: string}} SocketNews */

const tellPage = (/** @type {SocketNews} */ news) => self.postMessage(news);

self.onmessage = ({ data: address }) => {
  const socket = new WebSocket(address);
  socket.onopen = () => tellPage({ kind: "open" });
  socket.onmessage = ({ data: text }) => tellPage({ kind: "reply", text });
  socket.onclose = ({ code }) => tellPage({ kind: "closed", code });
  self.onmessage = ({ data: request }) => socket.send(request);
};
