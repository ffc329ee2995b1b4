// JupyterLab loads an extension as a container of webpack's. This one shares no
// module with JupyterLab, so the browser's own modules do, and nothing is built.
// They lie in no folder called static, which Jupyter would let browsers cache for a year.
(() => {
  /** @type {any} */
  const page = window;
  page._JUPYTERLAB ??= {};
  page._JUPYTERLAB.nqlab = {
    init() {},
    /** @param {string} path */
    async get(path) {
      const module = await import(path);
      return () => ({ __esModule: true, default: module.default });
    },
  };
})();
