// What the script adds to Plotly's drawing of nodes: painted crowds below it, and names above.

const MOST_MARKERS = { screen: 500, paper: 3000 }

class Layers {
  constructor(stage, plot) {
    this.plot = plot
    this.edgeSheet = new Sheet(stage)
    this.nodeSheet = new Sheet(stage)
    stage.append(plot)
    this.top = svg("svg", stage, { class: "rs-top" })
    this.tip = element("div", stage, { className: "rs-tip", hidden: true })
    this.visible = []
  }

  load({ traces, meta }, theme) {
    this.name = meta.rows ? placeRowNames : placeNames
    this.theme = theme
    this.nodes = listNodes(traces)
    this.avoided = traces.filter(trace => trace.meta?.avoid)
    this.edges = traces.find(trace => trace.meta?.edges)?.meta.edges
    this.painted = this.nodes.length > MOST_MARKERS[theme.paper ? "paper" : "screen"]
    if (!this.painted) this.nodeSheet.clear()
    if (!this.edges) this.edgeSheet.clear()
    this.top.replaceChildren()
  }

  // While the axes move, old pictures follow them; names come back when they rest.
  follow() {
    if (!this.nodes.length) return
    const view = viewOf(this.plot, this.nodes[0].trace)
    for (const sheet of [this.edgeSheet, this.nodeSheet]) sheet.follow(view)
    if (["ax", "bx", "ay", "by"].some(key => view[key] !== this.view[key])) this.top.replaceChildren()
  }

  // Resolves once the edges are painted too, which may take a while longer than the rest.
  async draw(lit, scale) {
    if (!this.nodes.length) return
    const { theme } = this
    const view = (this.view = viewOf(this.plot, this.nodes[0].trace))
    const ratio = theme.paper ? PRINT_RATIO : devicePixelRatio
    if (this.painted) scale *= Math.min(view.zoom ** 0.4, 3)
    const hidden = new Set(this.plot.data.filter(t => t.visible === "legendonly").map(t => t.legendgroup))
    const inView = locate(this.nodes, view, scale).filter(n => !hidden.has(n.trace.legendgroup))
    for (const node of inView) {
      node.chosen = lit.has(node.row) || node.trace.meta.chosen
      node.faded = lit.size ? !node.chosen : node.trace.marker.opacity < 0.5
    }
    this.visible = [...inView.filter(node => node.chosen), ...inView.filter(node => !node.chosen)]
    if (this.painted) {
      const pen = this.nodeSheet.blank(view, ratio)
      paintNodes(pen, this.visible, theme)
      this.nodeSheet.put(pen, view)
    }
    const names = this.name(this.visible, view, theme, this.avoided)
    this.top.replaceChildren(drawNames(names, view, theme, inView.length > NAME_ALL))
    if (this.edges) await this.drawEdges(view, ratio, scale, hidden)
  }

  drawEdges(view, ratio, scale, hidden) {
    const sheet = this.edgeSheet
    const shows = JSON.stringify([this.edges.digest, view, scale, ...hidden])
    if (shows === sheet.shows) return sheet.done
    const pen = sheet.blank(view, ratio)
    if (sheet.digest === this.edges.digest && sheet.canvas) sheet.follow(view)
    else sheet.clear()
    Object.assign(sheet, { shows, digest: this.edges.digest })
    return (sheet.done = paintEdges(pen, this.edges, view, scale, hidden, () => sheet.shows === shows).then(
      finished => finished && sheet.put(pen, view),
    ))
  }

  // Plotly knows nothing of painted nodes, so the next three find them.
  at({ clientX, clientY }) {
    if (!this.painted) return null
    const { left, top } = this.plot.getBoundingClientRect()
    return nearest(this.visible, clientX - left - this.view.left, clientY - top - this.view.top)
  }

  inside({ lassoPoints }) {
    const { xaxis, yaxis, ax, bx, ay, by } = this.view ?? {}
    if (!this.painted || !lassoPoints?.[xaxis]) return []
    const xs = lassoPoints[xaxis].map(x => x * ax + bx)
    return enclosed(this.visible, xs, lassoPoints[yaxis].map(y => y * ay + by))
  }

  describe(node) {
    this.tip.hidden = !node
    if (!node) return
    const { trace, at, px, py, colour } = node
    const text = trace.hovertemplate.replace(/%\{(\w+)\}/g, (_, field) => trace[field][at])
    const flip = px > this.view.width / 2
    this.tip.textContent = unescaped(text)
    Object.assign(this.tip.style, {
      left: `${this.view.left + px + (flip ? -12 : 12)}px`,
      top: `${this.view.top + py}px`,
      translate: `${flip ? -100 : 0}% -50%`,
      background: this.theme.background,
      borderColor: colour,
    })
  }
}
