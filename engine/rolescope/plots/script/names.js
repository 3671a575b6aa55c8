// Names beside nodes: the most telling first, none on another, and more as one zooms in.

const SIDES = [[1, 0], [-1, 0], [0, -1], [0, 1], [0.7, -0.7], [-0.7, -0.7], [0.7, 0.7], [-0.7, 0.7]]
const NAME_ALL = 120 // With no more nodes than this in view, all that fit are named.
const NAMED_SHARE = 0.24 // Otherwise names, with some air, take this share of the nodes' area.
const LONGEST = 28
const MOST_TRIED = 600
const CELL = 4

// How much marker lies in each small cell of the plot. A large marker weighs more.
class Clutter {
  constructor(nodes, { width, height }) {
    this.columns = Math.ceil(width / CELL) + 1
    this.cells = new Float32Array(this.columns * (Math.ceil(height / CELL) + 1))
    for (const node of nodes) {
      const weight = Math.min(node.radius / 6, 2) ** 2
      this.each(boxOf(node, 0.7), at => (this.cells[at] = Math.max(this.cells[at], weight)))
    }
  }

  addLine({ x, y }, { ax, bx, ay, by }) {
    for (let end = 1; end < x.length; end++) {
      const [across, down] = [(x[end - 1] - x[end]) * ax, (y[end - 1] - y[end]) * ay]
      const steps = Math.min(Math.hypot(across, down) / CELL, 2000) // NaN at a gap.
      for (let step = 0; step < steps; step++) {
        const [px, py] = [x[end] * ax + bx + (across * step) / steps, y[end] * ay + by + (down * step) / steps]
        if (px >= 0) this.each(boxOf({ px, py, radius: 0 }), at => (this.cells[at] = 1))
      }
    }
  }

  each({ left, top, right, bottom }, visit) {
    const [first, last] = [Math.max(left / CELL, 0) | 0, Math.min(right / CELL, this.columns - 1)]
    for (let line = Math.max(top / CELL, 0) | 0; line <= bottom / CELL; line++) {
      for (let column = first; column <= last; column++) visit(line * this.columns + column)
    }
  }

  under(box) {
    let sum = 0
    this.each(box, at => (sum += this.cells[at] ?? 0))
    return sum
  }
}

function boxOf({ px, py, radius }, share = 1) {
  const reach = radius * share
  return { left: px - reach, top: py - reach, right: px + reach, bottom: py + reach }
}

function overlap(a, b) {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom
}

function* places(node, width, height, distances) {
  for (const distance of distances) {
    for (const [order, [across, down]] of SIDES.entries()) {
      const reach = node.radius + 1 + distance
      const [x, y] = [node.px + across * reach, node.py + down * reach]
      const left = x + ((Math.sign(across) - 1) * width) / 2
      const top = y + ((Math.sign(down) - 1) * height) / 2
      const cost = distance / 2 + order / 8
      yield { left, top, right: left + width, bottom: top + height, x, y, distance, cost }
    }
  }
}

// The ends of a long name say most: think of a package and its class.
function clipped(name) {
  const letters = [...name]
  return letters.length <= LONGEST ? name : `${letters.slice(0, 9).join("")}…${letters.slice(10 - LONGEST).join("")}`
}

// Small boxes along the line from a node to its name, if that stands apart.
function leaderOf({ px, py, radius }, { x, y, distance }) {
  const length = Math.hypot(x - px, y - py)
  return Array.from({ length: distance / 4 }, (_, step) => {
    const share = (radius + 4 * step + 1) / length
    return boxOf({ px: px + (x - px) * share, py: py + (y - py) * share, radius: 1.5 })
  })
}

// `nodes` come in order of rank. The first few are named even in a crowd, if need be by a line.
function placeNames(nodes, view, theme, avoided) {
  const pen = new OffscreenCanvas(1, 1).getContext("2d")
  const size = theme.paper ? theme.size : 0.92 * theme.size
  const spread = side => nodes.reduce((a, n) => Math.max(a, n[side]), 0) - nodes.reduce((a, n) => Math.min(a, n[side]), 1e9)
  const area = (spread("px") + 4 * size) * (spread("py") + 4 * size)
  const leading = nodes.slice(0, Math.min(Math.ceil(area / (50 * size ** 2)) + 2, 18))
  const clutter = new Clutter(nodes, view)
  const barred = new Clutter([], view)
  for (const trace of avoided) barred.addLine(trace, view)
  const [names, rings] = [[], leading.map(node => boxOf(node, 0.8))]
  const [lines, isClear] = [[], (box, others) => !others.some(other => overlap(box, other))]
  const radii = nodes.map(node => node.radius)
  const large = Math.max(0.75 * Math.max(...radii), 1.5 * Math.min(...radii))
  let room = nodes.length <= NAME_ALL ? Infinity : NAMED_SHARE * area
  for (const [order, node] of nodes.slice(0, MOST_TRIED).entries()) {
    const leads = order < leading.length
    if (room < 0) break
    if (!leads && !isClear(boxOf(node, 0.5), names)) continue
    const text = clipped(unescaped(node.trace.text[node.at]))
    if (!text) continue
    const weight = node.chosen || (order < 5 && node.radius >= large) ? 700 : 400
    pen.font = `${weight} ${size}px ${theme.family}`
    const width = pen.measureText(text).width + 4
    let best = { cost: leads ? Infinity : 3.5 }
    for (const box of places(node, width, 1.1 * size, leads ? [0, 12, 24, 44, 72] : [0])) {
      if (box.left < 0 || box.top < 0 || box.right > view.width || box.bottom > view.height) continue
      if (avoided.length && barred.under(box)) continue
      const leader = leaderOf(node, box)
      for (const part of [box, ...leader]) box.cost += clutter.under(part)
      if (box.cost >= best.cost || ![names, rings, lines].every(others => isClear(box, others))) continue
      if (leader.every(part => isClear(part, names))) best = box
    }
    if (!best.right) continue
    names.push({ ...best, node, text, weight, size })
    rings.push(boxOf(node, 0.8))
    lines.push(...leaderOf(node, best))
    room -= (width + 5 * size) * size
  }
  return names
}

// Nodes that head the rows of a matrix are named on their right, as many as fit.
function placeRowNames(nodes, view, theme) {
  const [size, names] = [0.92 * theme.size, []]
  for (const node of nodes) {
    if (names.some(other => Math.abs(other.node.py - node.py) < size)) continue
    const [text, left] = [clipped(unescaped(node.trace.text[node.at])), node.px + node.radius + 3]
    names.push({ node, text, size, left, right: left, bottom: node.py + 0.55 * size, weight: node.chosen ? 700 : 400, anchor: "start" })
  }
  return names
}

function svg(tag, parent, attributes = {}) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag)
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value)
  return parent ? parent.appendChild(made) : made
}

// In a crowd a named node gets a ring, so that it is clear which one is meant.
function drawNames(names, view, theme, crowded) {
  const group = svg("g", null, { transform: `translate(${view.left} ${view.top})` })
  const lines = svg("g", group, { fill: "none", stroke: theme.color, "stroke-width": 0.8 })
  const font = { "font-family": theme.family }
  const halo = { stroke: theme.background, "stroke-width": 3, "stroke-linejoin": "round" }
  const halos = svg("g", group, { ...font, ...halo, fill: theme.background, opacity: 0.85 })
  const words = svg("g", group, { ...font, fill: theme.color, class: "rs-names" })
  for (const { node, text, weight, size, left, right, bottom, x, y, distance, anchor = "middle" } of names) {
    const { px, py, radius } = node
    const opacity = node.faded ? 0.5 : 1
    if (crowded || distance) svg("circle", lines, { cx: px, cy: py, r: radius, opacity })
    if (distance) {
      const share = radius / Math.hypot(x - px, y - py)
      svg("path", lines, { d: `M${px + (x - px) * share} ${py + (y - py) * share}L${x} ${y}`, opacity })
    }
    const look = { x: (left + right) / 2, y: bottom - 0.22 * size, "font-size": size, "text-anchor": anchor }
    for (const layer of [halos, words]) {
      svg("text", layer, { ...look, "font-weight": weight, opacity }).textContent = text
    }
  }
  return group
}
