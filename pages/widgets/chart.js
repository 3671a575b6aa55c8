// Mounts the library's Chart in Streamlit. A chart outlives its page, and so keeps its zoom.

const charts = (window.rolescopeCharts ??= new Map())

window.rolescopePlotly ??= new Promise((onload, onerror) => {
  element("script", document.head, { src: "plotly.min.js", onload, onerror })
})

// The Save menu is Streamlit's. Opening it reports the step and zoom, for the files that the
// server makes; SVG and PNG are made here. A menu keyed save-NAME--other gets that report too.
document.addEventListener("click", (window.rolescopeSave ??= ({ target }) => {
  const classes = target.closest?.("[class*='st-key-picture-'], [class*='st-key-save-']")?.className
  const [, format, width, pictured] = classes?.match(/st-key-picture-(svg|png)-(\d+)-(\S+)/) ?? []
  charts.get(pictured)?.save(format, Number(width))
  const chart = charts.get(classes?.match(/st-key-save-(\S+?)(--|\s|$)/)?.[1])
  if (chart && target.closest("[data-testid=stPopoverButton]")) {
    chart.player.pause()
    chart.setStateValue("seen", chart.seen())
  }
}))

export default function ({ data, parentElement, setTriggerValue, setStateValue }) {
  if (!charts.has(data.name)) charts.set(data.name, new Chart(parentElement))
  const onPick = (rows, add, click) => setTriggerValue("picked", { rows, add, click })
  const chart = Object.assign(charts.get(data.name), { onPick, setStateValue })
  if (chart.root.parentNode !== parentElement) parentElement.append(chart.root)
  chart.show(data)
  return () => chart.player.pause()
}
