import { Show } from "./show.js";

export default {
  id: "nqlab:slides",
  description: "Presents the open notebook as slides.",
  autoStart: true,

  /** @param {any} app JupyterLab */
  activate(app) {
    /** @type {Show | undefined} */
    let show;
    app.commands.addCommand("nqlab:present", {
      label: "Present as Slides",
      caption: "Present this notebook on the full screen, from the selected cell",
      describedBy: { args: { type: "object", properties: {} } },
      isEnabled: () => Boolean(app.shell.currentWidget?.hasClass("jp-NotebookPanel")),
      execute() {
        const panel = app.shell.currentWidget;
        if (show?.running) show.end();
        else if (panel?.content?.activeCell) show = new Show(app, panel);
      },
    });
  },
};
