/**
 * Returns the notebook's kernel, if that is nqlab's and can be reached.
 * @param {any} context a notebook's document
 * @returns {any}
 */
export function kernelOf(context) {
  const kernel = context.isDisposed ? null : context.sessionContext.session?.kernel;
  return kernel?.name === "nqlab" && kernel.connectionStatus === "connected" ? kernel : null;
}

/**
 * Sends a request that JupyterLab has no call for, and returns the content of the reply.
 * The kernel announces no status for these, so JupyterLab's future would never end by itself.
 * @param {any} kernel
 * @param {"shell" | "control"} channel
 * @param {string} type
 * @param {object} content
 * @returns {Promise<any>} undefined if the kernel restarts first
 */
export function ask(kernel, channel, type, content) {
  const id = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const header = { msg_id: id, msg_type: type, session: kernel.clientId, username: "", date: new Date().toISOString(), version: "5.3" };
  const message = { channel, header, parent_header: {}, metadata: {}, content, buffers: [] };
  const future = channel === "shell" ? kernel.sendShellMessage(message, true) : kernel.sendControlMessage(message, true);
  return new Promise((resolve) => {
    future.done.catch(() => resolve(undefined));
    future.onReply = (/** @type {any} */ reply) => {
      resolve(reply.content);
      future.dispose();
    };
  });
}
