// @ts-check
// Says when one of the page's own scripts or styles did not come. It needs none of them.
{
  const note = /** @type {HTMLElement} */ (document.getElementById("starting"));
  const folder = new URL(".", /** @type {HTMLScriptElement} */ (document.currentScript).src).href;

  /** @param {any} event */
  const fail = ({ target }) => {
    if (!target.matches?.("script, [rel=stylesheet]")) return;
    if (!(target.src ?? target.href).startsWith(folder)) return; // A host may add its own.
    note.setAttribute("role", "alert");
    note.firstChild?.replaceWith("A part of this page could not be loaded. Check the connection. ");
  };
  addEventListener("error", fail, true);
  // The link alone would lose the maze's address.
  note.querySelector("a")?.addEventListener("click", (event) => {
    event.preventDefault();
    location.reload();
  });
}
