// Passes on what a heart-rate strap or a relay sends. It is fetched only once a player has agreed.

/** Settles once it is connected. It disconnects when `signal` is aborted. */
export async function connect(relay, hear, signal) {
  signal.throwIfAborted();
  if (relay) {
    const socket = new WebSocket(relay);
    signal.onabort = () => socket.close();
    socket.onmessage = ({ data }) => hear(data);
    socket.onclose = () => hear(null);
    return new Promise((resolve, reject) => Object.assign(socket, { onopen: resolve, onerror: reject }));
  }
  const strap = await navigator.bluetooth.requestDevice({ filters: [{ services: ["heart_rate"] }] });
  signal.throwIfAborted();
  signal.onabort = () => strap.gatt.disconnect();
  strap.addEventListener("gattserverdisconnected", () => hear(null), { signal });
  const service = await (await strap.gatt.connect()).getPrimaryService("heart_rate");
  const measurement = await service.getCharacteristic("heart_rate_measurement");
  const pass = ({ target: { value } }) => hear(new Uint8Array(value.buffer, value.byteOffset, value.byteLength));
  measurement.addEventListener("characteristicvaluechanged", pass, { signal });
  await measurement.startNotifications();
}
