// A figure as it goes into a paper: laid out anew for its width, black on white, with its caption.

const PIXELS_A_MM = 400 / 85 // Text of 12 pixels is then 7.2 points.
const PRINT_RATIO = 4
const PAPER = {
  color: INK, background: "#FFFFFF", family: "Helvetica, Arial, sans-serif",
  size: 12, scale: 1, paper: true,
}

// XML cannot hold control characters, even as entities.
const legible = text => text.toWellFormed().replace(/[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]/g, "\ufffd")

function wrap(text, width) {
  const pen = new OffscreenCanvas(1, 1).getContext("2d")
  pen.font = `${PAPER.size}px ${PAPER.family}`
  const lines = []
  for (const word of text.split(/\s+/).filter(Boolean)) {
    const longer = `${lines.at(-1)} ${word}`
    if (lines.length && pen.measureText(longer).width <= width) lines[lines.length - 1] = longer
    else lines.push(word)
  }
  return lines
}

// Draws out of sight, twice: the first time shows how much height the legend and axes take.
async function drawOnPaper(chart, json, seen, millimetres) {
  const figure = parse(json, PAPER)
  const { layout, meta } = figure
  meta.seen = seen ?? meta.seen
  const width = layout.width ?? Math.round(millimetres * PIXELS_A_MM)
  const aspect = (width < NARROW && meta.narrow?.aspect) || meta.aspect || 0.62
  merge(layout, { legend: { maxheight: 2000 } })
  chart.data = { legend: true }
  chart.load(figure, PAPER, meta.seen?.step ?? 0)
  chart.size = { width, height: layout.height ?? 3 * width }
  if (!layout.height) {
    await chart.react()
    const { t, b } = chart.plot._fullLayout._size
    chart.size = { width, height: Math.round(aspect * width + t + b) }
  }
  await chart.react()
  await chart.decorate()
  return chart.size
}

// Returns the picture as SVG, and its size in pixels and in millimetres.
async function picture(json, { seen, about, lit = new Set(), millimetres = 85 } = {}) {
  const holder = element("div", document.body, { style: "position: fixed; left: -9999px; top: 0" })
  const chart = Object.assign(new Chart(holder), { lit })
  try {
    const { width, height: drawn } = await drawOnPaper(chart, json, seen, millimetres)
    const plotted = await Plotly.toImage(chart.plot, { format: "svg", width, height: drawn, imageDataOnly: true })
    const root = new DOMParser().parseFromString(legible(plotted), "image/svg+xml").documentElement
    const step = chart.player.readout.textContent
    const { note = "", caption } = chart.figure.meta
    const warning = wrap(note, width - 12)
    const lines = [...warning, ...wrap([about, caption, step && `${step}.`].join(" "), width - 12)]
    const height = drawn + 15 * lines.length + 4
    for (const { canvas, view } of [chart.layers.nodeSheet, chart.layers.edgeSheet]) {
      const place = canvas && { x: view.left, y: view.top, width: view.width, height: view.height }
      if (canvas) root.prepend(svg("image", null, { ...place, href: canvas.toDataURL() }))
    }
    root.prepend(svg("rect", null, { width, height, fill: PAPER.background }))
    root.append(...chart.layers.top.children)
    const font = { "font-family": PAPER.family, "font-size": PAPER.size }
    lines.forEach((line, at) => {
      const fill = at < warning.length ? "#D0102F" : "#555B66"
      svg("text", root, { x: 6, y: drawn + 15 * at + 12, fill, ...font }).textContent = line
    })
    const [wide, high] = [width, height].map(pixels => `${(pixels / PIXELS_A_MM).toFixed(2)}mm`)
    const frame = { width: wide, height: high, viewBox: `0 0 ${width} ${height}` }
    for (const [name, value] of Object.entries(frame)) root.setAttribute(name, value)
    return { text: legible(new XMLSerializer().serializeToString(root)), width, height, wide, high }
  } finally {
    Plotly.purge(chart.plot)
    holder.remove()
  }
}

async function pictureAddress({ text, width, height }, format) {
  const address = `data:image/svg+xml;charset=utf-8,${encodeURIComponent(text)}`
  if (format === "svg") return address
  const image = Object.assign(new Image(), { src: address })
  await image.decode()
  const canvas = document.createElement("canvas")
  Object.assign(canvas, { width: width * PRINT_RATIO, height: height * PRINT_RATIO })
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height)
  return canvas.toDataURL()
}

// Makes the picture the whole page, ready to be printed as PDF.
async function fillPage({ text, wide, high }) {
  const rules = `@page { size: ${wide} ${high}; margin: 0 } body { margin: 0 } svg { display: block }`
  document.body.innerHTML = `<style>${rules}</style>${text}`
  await Promise.all([...document.querySelectorAll("image")].map(image => image.decode()))
}
