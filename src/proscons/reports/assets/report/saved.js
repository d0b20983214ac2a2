// A saved report opens the data that it holds.
const held = byId("data").textContent;
openReport(held.startsWith("{") ? JSON.parse(held) : await unpack(held));
