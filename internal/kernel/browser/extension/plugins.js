import { Drive } from "./drive.js";
import { Kernel } from "./kernel.js";
import { getPublished, keepWork } from "./work.js";

/** @type {any} */
const page = window;
document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href: new URL("notices.css", import.meta.url).href }));

/** @param {string} name a module that JupyterLite shares with its extensions */
const shared = async (name) => (await Object.values(page._JUPYTERLAB["nqlab-browser"].shared[name])[0].get())();
const [{ IKernelClient, IKernelSpecs }, { Signal }] = await Promise.all(["@jupyterlite/services", "@lumino/signaling"].map(shared));

const linked = new URLSearchParams(location.search).get("path");

const kernel = {
  id: "nqlab-browser:kernel",
  description: "Go's compiler and nqlab's kernel, in the browser.",
  autoStart: true,
  requires: [IKernelSpecs, IKernelClient],

  /** @type {(app: any, specs: any, client: any) => void} */
  activate(app, specs, client) {
    const drive = new Drive(app.serviceManager.contents);
    const logo = new URL("../../kernelspecs/nqlab/logo-svg.svg", import.meta.url).href;
    /** @param {string} id a kernel's */
    const isInView = (id) => [...app.shell.widgets("main")].some((widget) => widget.isVisible && widget.sessionContext?.session?.kernel?.id === id);
    specs.register({
      spec: { name: "nqlab", display_name: "Go (nqlab)", language: "go", argv: [], resources: { "logo-svg": logo } },
      create: async (/** @type {any} */ options) => new Kernel(options, Signal, drive, () => isInView(options.id)),
    });
    // JupyterLite's own Stop only drops the cells that wait, and tells no kernel.
    client.interrupt = async (/** @type {string} */ id) => Kernel.running.get(id)?.interrupt();
    page.nqlabMove = async (/** @type {string} */ id, /** @type {object} */ content) => Kernel.running.get(id)?.move(content) ?? { state: "gone" };
  },
};

const work = {
  id: "nqlab-browser:work",
  description: "Keeps a reader's work, and offers new versions.",
  autoStart: true,

  /** @param {any} app */
  activate(app) {
    // The tabs of the last visit may be restored in front of the notebook that a link has opened.
    if (linked) app.restored.then(() => app.commands.execute("docmanager:open", { path: linked }));
    const kept = new WeakSet();
    app.docRegistry.addWidgetExtension("Notebook", {
      /** @param {any} panel */
      createNew({ context }) {
        if (!kept.has(context)) keepWork(app, context);
        kept.add(context);
      },
    });
    app.commands.addCommand("nqlab:get-published", {
      label: "Get the Published Version",
      caption: "Open this notebook as it is published, and keep your own copy beside it",
      describedBy: { args: { type: "object", properties: {} } },
      isEnabled: () => Boolean(app.shell.currentWidget?.hasClass("jp-NotebookPanel")),
      execute: () => getPublished(app, app.shell.currentWidget.context),
    });
  },
};

export default [kernel, work];
