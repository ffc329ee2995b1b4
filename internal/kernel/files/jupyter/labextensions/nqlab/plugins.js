import { buildAhead } from "./ahead.js";
import { announceFloods } from "./flood.js";
import { Recall } from "./recall.js";
import slides from "./slides.js";

for (const name of ["slides.css", "outputs.css"]) {
  document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href: new URL(name, import.meta.url).href }));
}

const notebooks = {
  id: "nqlab:notebooks",
  description: "Works with nqlab's kernel on each open notebook.",
  autoStart: true,

  /** @param {any} app JupyterLab */
  activate(app) {
    /** @type {WeakMap<object, Recall>} for each document, which may have several views */
    const recalls = new WeakMap();
    app.docRegistry.addWidgetExtension("Notebook", {
      /** @param {any} panel a notebook's, which takes the listeners with it when it closes */
      createNew(panel) {
        buildAhead(panel);
        announceFloods(app, panel);
        if (!recalls.has(panel.context)) recalls.set(panel.context, new Recall(panel.context));
      },
    });
  },
};

export default [slides, notebooks];
