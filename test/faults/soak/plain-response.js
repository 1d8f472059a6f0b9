/** As much of a `Response` as the bot uses. With `halfWay`, that is what follows the first half of the body. */
export function responseOf({ status, headers = {}, body = {} }, halfWay) {
  const bytes = Buffer.isBuffer(body) ? body : Buffer.from(JSON.stringify(body));
  const chunks = (async function* () {
    yield halfWay ? bytes.subarray(0, bytes.length >> 1) : bytes;
    await halfWay?.();
  })();
  const cancel = async () => {};
  return {
    status,
    ok: status < 300,
    headers: new Map(Object.entries(headers)),
    body: Object.assign(chunks, { cancel, getReader: () => ({ read: () => chunks.next(), cancel }) }),
  };
}
