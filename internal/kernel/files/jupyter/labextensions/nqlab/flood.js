/**
 * JupyterLab hides all but a cell's first outputs behind a button. If the kernel's notice
 * that it has cut a flood off is among those, this shows it as a notification.
 * @param {any} app JupyterLab
 * @param {any} panel a notebook's
 */
export function announceFloods(app, panel) {
  /** @type {(sender: unknown, message: any) => void} */
  const onMessage = (_, { content }) => {
    const text = content.data?.["text/plain"];
    if (typeof text !== "string" || !text.startsWith("The output is cut off here")) return;
    /** @param {any} cell */
    const hides = (cell) => cell.model.executionState === "running" && cell.model.outputs.length > cell.outputArea.maxNumberOutputs;
    if (panel.content.widgets.some(hides)) app.commands.execute("apputils:notify", { message: text, type: "warning", options: { autoClose: false } });
  };
  panel.sessionContext.iopubMessage.connect(onMessage, panel);
}
