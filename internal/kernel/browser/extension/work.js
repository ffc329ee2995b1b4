import { messageOf } from "./calls.js";
import { manifest } from "./downloads.js";
import { notify } from "./notices.js";

const PAUSE = 700; // milliseconds without a change
const VERSION = "nqlab_published"; // in a notebook's metadata

/**
 * Saves a notebook in the browser after each change, and says so if a newer one has been published.
 * @param {any} app
 * @param {any} context the notebook's document
 */
export async function keepWork(app, context) {
  await context.ready;
  let timer = 0;
  /** @param {unknown} cause */
  const report = (cause) => notify("saving", `${context.path} could not be saved in this browser (${messageOf(cause)}). Download it to keep your work.`, { Close() {} });
  context.model.contentChanged.connect(() => {
    clearTimeout(timer);
    timer = setTimeout(() => !context.isDisposed && context.model.dirty && context.save().catch(report), PAUSE);
  });

  const published = (await manifest()).notebooks[context.path];
  if (published && published !== context.model.getMetadata(VERSION)) {
    notify(`version ${context.path}`, `${context.path} has been published anew. This is your own copy of the earlier version.`, {
      "Open the new version, and keep my copy beside it": () => getPublished(app, context),
      "Not now"() {},
    });
  }
}

/**
 * Puts the published notebook in place of the reader's, which gets another name.
 * @param {any} app
 * @param {any} context
 */
export async function getPublished(app, context) {
  const { contents } = app.serviceManager;
  const { path } = context;
  if (!(await manifest()).notebooks[path]) return notify("copy", `${path} is your own notebook, and has no published version.`);
  let copy = "";
  for (let number = 1; !copy || (await contents.get(copy).catch(() => null)); number++) copy = path.replace(/(\.ipynb)?$/, ` (my copy ${number}).ipynb`);
  await contents.save(copy, { type: "notebook", format: "json", content: context.model.toJSON() });
  context.model.dirty = false;
  await contents.delete(path); // the browser's copy alone, so that the site's shows again
  if (context.isDisposed) await app.commands.execute("docmanager:open", { path });
  else await context.revert();
  notify("copy", `Your work is in ${copy}.`, { Close() {} });
}
