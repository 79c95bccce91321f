// A JupyterLab extension that needs no build. While jupyterlab-deck shows a notebook, one key
// turns one slide, each slide opens at its top, and no plain key edits the notebook.
(() => {
  const href = document.currentScript.src.replace(/\.js.*$/, ".css");
  const TURNS = { ArrowRight: 1, PageDown: 1, " ": 1, ArrowLeft: -1, PageUp: -1 };
  const SCROLLS = { ArrowDown: 80, ArrowUp: -80 };
  const TEXT = "[contenteditable='true'], textarea, input:not([type='checkbox'])";
  const CONTROL = "button, select, input, summary, [data-move], .noUi-handle";

  function activate(app) {
    document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href }));
    let notebook = null; // the one that is being shown
    let slide = null; // the number of the first cell on screen

    const starts = () =>
      notebook.widgets.flatMap((cell, number) =>
        !number || cell.model.getMetadata("slideshow")?.slide_type === "slide" ? [number] : []);
    const scroller = () => notebook.node.querySelector(".jp-WindowedPanel-outer");

    function openAtTop() {
      const first = starts().findLast((number) => number <= notebook.activeCellIndex);
      if (first === slide) return;
      slide = first;
      scroller().scrollTop = 0;
    }

    function turn(by) {
      const next = starts()[starts().indexOf(slide) + by];
      if (next === undefined) return;
      notebook.mode = "command"; // or the next slide would open as raw Markdown
      notebook.deselectAll();
      notebook.activeCellIndex = next;
      notebook.activeCell.node.focus({ preventScroll: true });
    }

    function onKey(event) {
      const { key, shiftKey, target } = event;
      if (!notebook || event.ctrlKey || event.metaKey || event.altKey) return;
      if (target.closest("dialog, .jp-Dialog") || (shiftKey && key === "Enter")) return;
      const inControl = target.closest(CONTROL);
      const { scrollTop, clientHeight, scrollHeight } = scroller();
      const hidden = scrollHeight - clientHeight - scrollTop > 30;
      if (shiftKey && key === "Escape") app.commands.execute("deck:stop");
      else if (target.closest(TEXT) && !key.startsWith("Page")) return;
      else if (key === " " && inControl) return;
      else if (key === " " && !shiftKey && hidden) scroller().scrollTop += 0.8 * clientHeight;
      else if (key in TURNS) turn(key === " " && shiftKey ? -1 : TURNS[key]);
      else if (target.closest(".mclab-live") || /^(Tab|Escape|F\d+)$/.test(key)) return;
      else if (inControl) return event.stopPropagation();
      else scroller().scrollTop += SCROLLS[key] ?? 0;
      event.preventDefault();
      event.stopPropagation();
    }

    function startOrStop() {
      const panel = app.shell.currentWidget;
      const shown = panel?.hasClass("jp-Deck") && panel.content?.activeCell ? panel.content : null;
      if (shown === notebook) return;
      if (notebook) {
        const [left, at] = [notebook, slide];
        left.activeCellChanged.disconnect(openAtTop);
        left.activeCellIndex = at;
        // Cells get their true heights only as they come into view, which moves this one again.
        // The notebook must do the scrolling, or it undoes ours to finish a scroll of its own.
        const land = (times) => {
          left.scrollToItem(at, "start", 0).catch(() => null); // a newer scroll cancels this one
          if (times) setTimeout(() => requestAnimationFrame(() => land(times - 1)), 80);
        };
        land(7);
      }
      [notebook, slide] = [shown, null];
      notebook?.activeCellChanged.connect(openAtTop);
      if (notebook) openAtTop();
    }

    window.addEventListener("keydown", onKey, { capture: true });
    const watch = { subtree: true, attributeFilter: ["class"] };
    new MutationObserver(startOrStop).observe(document.body, watch);
  }

  const plugin = { id: "mclab-slides:plugin", autoStart: true, activate };
  const container = { init() {}, get: async () => () => ({ __esModule: true, default: plugin }) };
  (window._JUPYTERLAB ??= {})["mclab-slides"] = container;
})();
