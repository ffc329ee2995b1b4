// Comes before the libraries, since MathJax reads its settings as it loads.
// Once formulas are set and slides laid out, <html> gets the attribute data-ready.
(() => {
  /** @type {any} */
  const libraries = window;

  libraries.MathJax = {
    tex: { inlineMath: [["$", "$"], ["\\(", "\\)"]] },
    svg: { fontCache: "local" },
    options: { enableMenu: false }, // its items load more code from the network
    startup: { elements: [".prose"] },
  };

  // In a PDF, a link to a file would hold its path on this machine. On paper, a link to the web needs its address.
  window.addEventListener("beforeprint", () => {
    for (const link of document.querySelectorAll("a[href]")) {
      const address = link.getAttribute("href") ?? "";
      if (!/^(https?|mailto):/i.test(address)) {
        link.removeAttribute("href");
        window.addEventListener("afterprint", () => link.setAttribute("href", address), { once: true });
      } else if (!address.endsWith(link.textContent || "#")) {
        link.setAttribute("data-address", address);
      }
    }
  });

  /**
   * A control with the focus, such as a replay's, would take every key from the deck. This leaves it those that it uses.
   * @param {KeyboardEvent} event
   */
  function passKeyToDeck(event) {
    const control = event.target;
    if (!(control instanceof HTMLElement) || !control.matches("button, input, select")) return;
    const pressed = control.matches("button, [type=checkbox], [type=button]");
    const stepped = control.matches("[type=range], select");
    const turnsPage = pressed ? /^(Page|Arrow|Home|End|[a-z.]$)/ : stepped ? /^(Page| $)/ : /^Page/;
    if (!turnsPage.test(event.key) || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    control.blur();
    document.body.dispatchEvent(new KeyboardEvent("keydown", event));
  }

  window.addEventListener("load", async () => {
    await libraries.MathJax.startup.promise;
    if (document.querySelector(".reveal")) {
      window.addEventListener("keydown", passKeyToDeck, true);
      await libraries.Reveal.initialize({
        width: 1280,
        height: 720,
        margin: 0,
        center: false,
        hash: true,
        slideNumber: "c/t",
        transition: "none",
        navigationMode: "linear",
        scrollActivationWidth: null,
        plugins: [libraries.RevealNotes],
      });
    }
    document.documentElement.dataset.ready = "";
  });
})();
