// The nodes of a figure, and where they now lie on the screen.

// Node traces are those with `meta.ranks`: the higher a node's rank, the sooner it is named.
function listNodes(traces) {
  const nodes = []
  for (const trace of traces.filter(trace => trace.meta?.ranks)) {
    const { x, y, customdata, marker, meta } = trace
    const shades = typeof marker.color === "string" ? null : shadesOf(marker)
    for (let at = 0; at < x.length; at++) {
      const [row, size, rank] = [customdata?.[at], marker.size[at], meta.ranks[at]]
      const colour = shades ? shades(marker.color[at]) : marker.color
      nodes.push({ trace, at, row, size, rank, colour, x: x[at], y: y[at] })
    }
  }
  return nodes.sort((a, b) => b.rank - a.rank)
}

function shadesOf({ colorscale, cmin, cmax }, steps = 128) {
  const pen = new OffscreenCanvas(steps, 1).getContext("2d")
  pen.fillStyle = pen.createLinearGradient(0, 0, steps, 0)
  for (const [place, colour] of colorscale) pen.fillStyle.addColorStop(place, colour)
  pen.fillRect(0, 0, steps, 1)
  const { data } = pen.getImageData(0, 0, steps, 1)
  const shades = Array.from({ length: steps }, (_, at) => `rgb(${data.slice(4 * at, 4 * at + 3)})`)
  return value => shades[Math.round(((value - cmin) / (cmax - cmin || 1)) * (steps - 1))]
}

// The plot area that holds a trace, with x * ax + bx and y * ay + by as pixels inside it.
function viewOf(plot, { xaxis = "x", yaxis = "y" }) {
  const [across, up] = [xaxis, yaxis].map(id => plot._fullLayout[`${id[0]}axis${id.slice(1)}`])
  const [width, height] = [across._length, up._length]
  const ax = width / (across.range[1] - across.range[0])
  const ay = height / (up.range[0] - up.range[1])
  const [bx, by] = [-ax * across.range[0], -ay * up.range[1]]
  const { minallowed, maxallowed } = across.autorangeoptions ?? {}
  const zoom = Math.max(1, (ax * (maxallowed - minallowed)) / width || 1)
  return { left: across._offset, top: up._offset, width, height, ax, bx, ay, by, zoom, xaxis, yaxis }
}

// Gives each node its pixel and radius, and returns those in view.
function locate(nodes, view, scale) {
  return nodes.filter(node => {
    node.px = node.x * view.ax + view.bx
    node.py = node.y * view.ay + view.by
    node.radius = (node.size * scale) / 2
    return node.px >= 0 && node.px <= view.width && node.py >= 0 && node.py <= view.height
  })
}

function nearest(nodes, x, y) {
  let [best, least] = [null, 6]
  for (const node of nodes) {
    const gap = Math.max(Math.hypot(node.px - x, node.py - y) - node.radius, 0)
    if (gap < least) [best, least] = [node, gap]
  }
  return best
}

function enclosed(nodes, xs, ys) {
  const outline = new Path2D(`M${xs.map((x, at) => `${x} ${ys[at]}`).join("L")}Z`)
  const pen = new OffscreenCanvas(1, 1).getContext("2d")
  return nodes.filter(node => pen.isPointInPath(outline, node.px, node.py))
}
