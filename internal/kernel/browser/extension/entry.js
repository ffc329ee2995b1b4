// A container of webpack's, written by hand, as in nqlab's extension of JupyterLab. This one keeps the modules that JupyterLite shares.
(() => {
  /** @type {any} */
  const page = window;
  page._JUPYTERLAB ??= {};
  page._JUPYTERLAB["nqlab-browser"] = {
    /** @param {object} shared */
    init(shared) {
      this.shared = shared;
    },
    /** @param {string} path */
    async get(path) {
      const module = await import(path);
      return () => ({ __esModule: true, default: module.default });
    },
  };
})();
