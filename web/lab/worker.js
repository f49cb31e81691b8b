import init, { work } from "./lab.js";

const ready = init();

// A reply of null says that the job failed.
onmessage = ({ data }) => ready.then(() => work(data)).then(postMessage, () => postMessage(null));
