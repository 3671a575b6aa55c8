// Crowds of nodes and edges go on a canvas under the plot, where SVG would take seconds.

const DARKEST = 0.4 // However many edges cross, nodes and names stay darker.
const GOLDEN = 0.618034 // Its multiples scatter evenly.
// Corners, turn and radius, as Plotly draws these symbols.
const SHAPES = {
  square: [4, 0.5, 1.41], diamond: [4, 0, 1.3],
  "triangle-up": [3, -0.25, 1.2], "triangle-down": [3, 0.25, 1.2],
}

// A picture of one view. Until it is painted anew, it is moved and stretched to follow the axes.
class Sheet {
  constructor(parent) {
    this.frame = element("div", parent, { className: "rs-sheet" })
  }

  blank(view, ratio) {
    const canvas = document.createElement("canvas")
    Object.assign(canvas, { width: view.width * ratio, height: view.height * ratio })
    Object.assign(canvas.style, { width: `${view.width}px`, height: `${view.height}px` })
    const pen = canvas.getContext("2d", { willReadFrequently: true }) // Thin lines are fastest so.
    pen.scale(ratio, ratio)
    return pen
  }

  put(pen, view) {
    this.frame.replaceChildren((this.canvas = pen.canvas))
    this.follow((this.view = view))
  }

  follow(now) {
    if (!this.canvas) return
    const [sx, sy] = [now.ax / this.view.ax, now.ay / this.view.ay]
    const shift = [now.bx - sx * this.view.bx, now.by - sy * this.view.by]
    this.canvas.style.transform = `matrix(${sx}, 0, 0, ${sy}, ${shift})`
    for (const side of ["left", "top", "width", "height"]) this.frame.style[side] = `${now[side]}px`
  }

  clear() {
    this.frame.replaceChildren()
    this.canvas = this.shows = null
  }
}

function paintNodes(pen, nodes, theme) {
  for (let at = nodes.length; at--; ) {
    const { px, py, radius, colour, faded, trace } = nodes[at]
    const { symbol = "" } = trace.marker
    const open = symbol.endsWith("-open")
    const [corners, turn, reach] = SHAPES[symbol.replace("-open", "")] ?? []
    pen.beginPath()
    if (!corners) pen.arc(px, py, radius, 0, 2 * Math.PI)
    for (let corner = 0; corner <= corners; corner++) {
      const angle = 2 * Math.PI * (corner / corners + (corners === 3 ? turn : turn / 4))
      pen.lineTo(px + reach * radius * Math.cos(angle), py + reach * radius * Math.sin(angle))
    }
    pen.globalAlpha = faded ? 0.25 : 0.9
    pen.fillStyle = open ? theme.background : colour
    pen.fill()
    if (!open && radius < 2.5) continue
    pen.strokeStyle = open ? colour : theme.background
    pen.lineWidth = open ? 1 : 0.6
    pen.stroke()
  }
}

// Paints a little at a time, so that the page answers meanwhile. `wanted` says whether to go on.
async function paintEdges(pen, edges, view, scale, hidden, wanted) {
  const { sources, targets, widths, sizes, kinds, colours, arrows } = edges
  const xs = Float32Array.from(edges.x, x => x * view.ax + view.bx)
  const ys = Float32Array.from(edges.y, y => y * view.ay + view.by)
  const outside = xs.map(
    (x, at) => (x < 0) | ((x > view.width) << 1) | ((ys[at] < 0) << 2) | ((ys[at] > view.height) << 3),
  )
  const shown = []
  let [span, ink] = [0, 0]
  for (let edge = 0; edge < sources.length; edge++) {
    const [a, b] = [sources[edge], targets[edge]]
    if (a === b || outside[a] & outside[b] || (kinds && hidden.has(`relation ${kinds[edge]}`))) continue
    shown.push(edge)
    const length = Math.min(Math.hypot(xs[a] - xs[b], ys[a] - ys[b]), view.width)
    span += length
    ink += length * (widths?.[edge] ?? 1) ** 2
  }
  // The more line there is for the area, the fainter, so that dense parts keep their shading.
  // Short edges, which say most of what lies near, stay stronger.
  const opacity = Math.min(Math.max(0.34 * ((view.width * view.height) / ink) ** 0.7, 0.015), 0.7)
  pen.strokeStyle = pen.fillStyle = colours[0]
  if (kinds) shown.sort((a, b) => ((a * GOLDEN) % 1) - ((b * GOLDEN) % 1)) // No relation lies on top.
  let rested = shown.length > 5000 ? 0 : performance.now() // A zoom may not have ended yet.
  for (let start = 0; start < shown.length; start += 500) {
    for (const edge of shown.slice(start, start + 500)) {
      const [a, b] = [sources[edge], targets[edge]]
      const width = widths?.[edge] ?? 1
      if (kinds) pen.strokeStyle = colours[kinds[edge]]
      pen.lineWidth = width / Math.max(devicePixelRatio, 1.4)
      const near = span / shown.length / (Math.hypot(xs[a] - xs[b], ys[a] - ys[b]) + 1)
      pen.globalAlpha = Math.min((kinds ? 2 : 1) * opacity * width * Math.min(Math.max(near, 0.7), 8), 1)
      pen.beginPath()
      pen.moveTo(xs[a], ys[a])
      pen.lineTo(xs[b], ys[b])
      pen.stroke()
    }
    if (performance.now() - rested > 25) {
      await new Promise(done => setTimeout(done, rested ? 0 : 80))
      if (!wanted()) return false
      rested = performance.now()
    }
  }
  Object.assign(pen, { globalAlpha: (kinds ? 2 : 1) * DARKEST, globalCompositeOperation: "destination-in" })
  pen.fillRect(0, 0, view.width, view.height)
  Object.assign(pen, { globalAlpha: 0.65, globalCompositeOperation: "source-over" })
  for (const edge of arrows ? marked(shown.filter(edge => !outside[targets[edge]] && sizes[targets[edge]]), widths, arrows) : []) {
    const [a, b] = [sources[edge], targets[edge]]
    pen.fillStyle = colours[kinds?.[edge] ?? 0]
    paintArrow(pen, xs[a], ys[a], xs[b], ys[b], (sizes[b] * scale) / 2, 4 + (widths?.[edge] ?? 1))
  }
  return true
}

// The edges that get an arrowhead: the heaviest, and among equals an even scatter.
function marked(edges, widths, most) {
  const merit = edge => (widths?.[edge] ?? 1) + ((edge * GOLDEN) % 1) / 2
  return edges.map(edge => [merit(edge), edge]).sort((a, b) => b[0] - a[0]).slice(0, most).map(pair => pair[1])
}

// The head stands a little short of its target, where the heads of many edges would merge.
function paintArrow(pen, x0, y0, x1, y1, radius, size) {
  const length = Math.hypot(x1 - x0, y1 - y0)
  if (length < radius + 2 * size) return
  const [dx, dy] = [(x0 - x1) / length, (y0 - y1) / length]
  const gap = radius + Math.min(0.2 * (length - radius), 22)
  const [x, y] = [x1 + dx * gap, y1 + dy * gap]
  pen.beginPath()
  pen.moveTo(x, y)
  pen.lineTo(x + size * (dx - 0.32 * dy), y + size * (dy + 0.32 * dx))
  pen.lineTo(x + size * (dx + 0.32 * dy), y + size * (dy - 0.32 * dx))
  pen.fill()
}
