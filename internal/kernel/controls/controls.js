// Makes the controls beside this script live: through the kernel, or from the frames of an export.
// It is joined into one line, so a comment needs a line of its own.
(async () => {
  const root = document.currentScript?.parentElement;
  const rows = root?.querySelector(".nqlab-rows");
  const frame = root?.querySelector(".nqlab-frame");
  if (!root || !rows || !frame) return;

  /** @typedef {{state: string, html?: string, rows?: string}} Answer */
  /** @typedef {(values: Record<string, string> | null) => Promise<Answer>} Ask */
  /** @typedef {{stops: Record<string, string[]>, answers: Record<string, Answer>}} Frames */

  const labels = () => [...rows.querySelectorAll("label")];
  /** @param {Element} label */
  const inputOf = (label) => /** @type {HTMLInputElement} */ (label.querySelector("input, select"));
  /** @param {HTMLElement} label */
  const nameOf = (label) => label.dataset.name ?? "";

  /**
   * The page's panels share one socket to a kernel, beside JupyterLab's own.
   * @param {string} url
   * @returns {(content: object) => Promise<Answer>}
   */
  function connect(url) {
    /** @type {any} */
    const page = window;
    const known = (page.nqlabKernels ??= new Map());
    if (known.has(url)) return known.get(url);
    const session = Math.random().toString(36).slice(2);
    const socket = new WebSocket(url + "?session_id=" + session);
    const waiting = new Map();
    const opened = new Promise((resolve) => (socket.onopen = resolve));
    let sent = 0;
    socket.onmessage = (event) => {
      const message = typeof event.data === "string" ? JSON.parse(event.data) : null;
      if (message?.channel !== "shell") return;
      waiting.get(message.parent_header.msg_id)?.(message.content);
      waiting.delete(message.parent_header.msg_id);
    };
    socket.onclose = () => {
      known.delete(url);
      waiting.forEach((resolve) => resolve({ state: "gone" }));
    };
    /** @param {object} content */
    const send = (content) =>
      new Promise((resolve) => {
        const header = { msg_id: session + sent++, msg_type: "nqlab_move_request", session, username: "", version: "5.3" };
        waiting.set(header.msg_id, resolve);
        opened.then(() => socket.send(JSON.stringify({ channel: "shell", header, parent_header: {}, metadata: {}, content })));
      });
    known.set(url, send);
    return send;
  }

  /** @returns {Ask | undefined} */
  function throughKernel() {
    const config = document.getElementById("jupyter-config-data")?.textContent;
    if (!config || !root?.dataset.kernel) return;
    // In a published site, the kernel is part of the page.
    const inPage = /** @type {any} */ (window).nqlabMove;
    if (inPage) return (values) => inPage(root.dataset.kernel, { panel: root.dataset.panel, values });
    const url = new URL(JSON.parse(config).baseUrl + "api/kernels/" + root.dataset.kernel + "/channels", location.href);
    /** @type {Ask} */
    const send = (values) => connect(url.href.replace(/^http/, "ws"))({ panel: root.dataset.panel, values });
    // A kernel that is restarted in the middle of a run never answers, but the next one says that the panel is gone.
    return (values) =>
      new Promise((resolve) => {
        const watch = setInterval(() => send(null).then((answer) => answer.state === "gone" && end(answer)), 1000);
        /** @param {Answer} answer */
        const end = (answer) => {
          clearInterval(watch);
          resolve(answer);
        };
        send(values).then(end);
      });
  }

  /**
   * Leaves each control the positions that have frames.
   * @param {Frames} frames
   * @returns {Ask}
   */
  function fromFrames(frames) {
    const defaults = labels().map((label) => [nameOf(label), label.dataset.value]);
    for (const label of labels()) {
      const input = inputOf(label);
      const stops = frames.stops[nameOf(label)];
      label.querySelectorAll("option").forEach((option) => (option.disabled = !stops.includes(option.value)));
      if (input.type !== "range") continue;
      input.dataset.stops = stops.join(" ");
      Object.assign(input, { min: 0, max: stops.length - 1 });
      setValue(label, label.dataset.value ?? "");
    }
    return async (values) => {
      if (!values) return { state: "ready" };
      return frames.answers[defaults.map(([name = "", value]) => values[name] ?? value).join(" ")] ?? { state: "shown", rows: firstRows };
    };
  }

  /** @param {HTMLElement} label */
  function valueOf(label) {
    const input = inputOf(label);
    return input.dataset.stops?.split(" ")[Number(input.value)] ?? input.value;
  }

  /**
   * A slider that has no stop at the value goes to the nearest, and still shows the value itself.
   * @param {HTMLElement} label
   * @param {string} value
   */
  function setValue(label, value) {
    const input = inputOf(label);
    const distances = input.dataset.stops?.split(" ").map((stop) => Math.abs(Number(stop) - Number(value)));
    input.value = distances ? String(distances.indexOf(Math.min(...distances))) : value;
    label.querySelector("output")?.replaceChildren(value);
    if (input.type === "range") input.ariaValueText = value;
  }

  /** @param {boolean} live */
  function setLive(live) {
    root?.toggleAttribute("data-live", live);
    labels().forEach((label) => (inputOf(label).disabled = !live || (Boolean(stored) && !exported.includes(label))));
  }

  /**
   * Makes the controls those that a run declared. One that can show its value stays, since it may be held.
   * An export has frames for its first controls only, so any other cannot be moved.
   * @param {string} html
   */
  function setRows(html) {
    const next = [...document.createRange().createContextualFragment(html).querySelectorAll("label")].map((fresh) => {
      const { name, shape, value = "" } = fresh.dataset;
      const old = (stored ? exported : labels()).find((label) => nameOf(label) === name && (stored || label.dataset.shape === shape));
      for (const label of old ? [old, fresh] : [fresh]) setValue(label, value);
      return old && inputOf(old).value !== "" ? old : fresh;
    });
    labels().forEach((label) => next.includes(label) || label.remove());
    next.forEach((label, i) => rows?.children[i] === label || rows?.insertBefore(label, rows.children[i]));
  }

  /**
   * Shows either the frame or the cell's own outputs, which in an export are the blocks after the panel's.
   * @param {boolean} on
   */
  function showFrame(on) {
    root?.toggleAttribute("data-moved", on);
    for (let block = root?.parentElement?.nextElementSibling; block?.matches(".nqlab-default"); block = block.nextElementSibling) block.toggleAttribute("hidden", on);
  }

  const [firstRows, exported] = [rows.innerHTML, labels()];
  const stored = root.parentElement?.querySelector(".nqlab-frames")?.textContent;
  const ask = stored ? fromFrames(JSON.parse(stored)) : throughKernel();
  if (!ask) return;
  /** @type {Record<string, string>} */
  let moved = Object.create(null);
  // What the output on the page was made with.
  let shown = { move: 0, rows: firstRows, moved };
  let latest = 0;
  /** @type {Promise<unknown>} */
  let settled = Promise.resolve();

  /**
   * A run that failed declared no controls, so those of the run before it get its values.
   * @param {Record<string, string>} values
   */
  function rowsWith(values) {
    const copy = document.createElement("div");
    copy.innerHTML = shown.rows;
    for (const label of copy.querySelectorAll("label")) {
      if (values[nameOf(label)] !== shown.moved[nameOf(label)]) label.dataset.value = values[nameOf(label)];
    }
    return copy.innerHTML;
  }

  rows.addEventListener("input", async (event) => {
    const label = /** @type {HTMLElement} */ (event.target).closest("label");
    if (!label) return;
    setValue(label, valueOf(label));
    const values = (moved = Object.assign(Object.create(null), moved, { [nameOf(label)]: valueOf(label) }));
    const move = ++latest;
    // A drag would cancel every run before it ends, so a run has a moment to finish.
    await settled;
    if (move !== latest) return;
    const asked = ask(values);
    settled = Promise.race([asked, new Promise((resolve) => setTimeout(resolve, 100))]);
    root.toggleAttribute("data-busy", true);
    const answer = await asked;
    if (answer.state === "shown" && move > shown.move) {
      // One step takes out the old frame and puts in the new, whose charts draw themselves before the next paint.
      frame.replaceChildren(document.createRange().createContextualFragment(answer.html ?? ""));
      showFrame(answer.html !== undefined);
      shown = { move, rows: answer.rows || rowsWith(values), moved: values };
    }
    if (move !== latest) return;
    // However the last run ended, the controls now say what is shown.
    root.toggleAttribute("data-busy", false);
    moved = shown.moved;
    setRows(shown.rows);
    setLive(answer.state !== "gone");
  });
  // A deck would turn the page.
  rows.addEventListener("keydown", (event) => /^(Arrow|Home|End)/.test(/** @type {KeyboardEvent} */ (event).key) && event.stopPropagation());
  setLive((await ask(null)).state === "ready");
})();
