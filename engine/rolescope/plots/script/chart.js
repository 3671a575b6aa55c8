// A Plotly chart that keeps its zoom when its figure changes, and reports clicks and lassos.

// Charts are drawn one at a time with a pause between, so the first shows without the rest.
function enqueue(work) {
  const done = Promise.resolve(window.rolescopeQueue).then(work)
  window.rolescopeQueue = done
    .then(drew => drew && new Promise(rested => setTimeout(rested, 20)))
    .catch(reportError)
  return done
}

class Chart {
  // `onPick` gets the graph's rows, whether shift was held, and whether it was a click.
  constructor(parent, onPick = () => {}) {
    if (!document.getElementById("rs-chart-style")) {
      element("style", document.head, { id: "rs-chart-style", textContent: CHART_STYLE })
    }
    this.onPick = onPick
    this.lit = new Set()
    this.root = element("div", parent, { className: "rs-chart" })
    this.root.dataset.paints = 0
    this.player = new Player(this.root, () => this.refresh())
    this.note = element("div", this.root, { className: "rs-note" })
    this.stage = element("div", this.root, { className: "rs-stage" })
    this.plot = element("div", this.stage, { className: "rs-plot", role: "figure" })
    this.layers = new Layers(this.stage, this.plot)
  }

  // Takes the result of Python's `chart_data`.
  async show(data) {
    if (!this.data) new ResizeObserver(() => this.refresh()).observe(this.stage)
    this.data = data
    this.root.dataset.chart = data.name
    this.root.style.height = `calc(${data.height} + var(--rs-legend, 0px))`
    this.plot.ariaLabel = data.description
    await this.refresh()
  }

  // Highlights these rows of the graph, without a new figure.
  async select(rows) {
    this.selected = [...rows]
    await this.refresh()
  }

  // The step and the zoom, which a saved figure keeps.
  seen() {
    const axes = Object.entries(this.plot._fullLayout ?? {}).filter(([name]) => /^[xy]axis\d*$/.test(name))
    const zoomed = axes.filter(([, axis]) => !axis.autorange && axis.range.every(Number.isFinite))
    return { step: this.player.step, ranges: Object.fromEntries(zoomed.map(([name, axis]) => [name, axis.range])) }
  }

  async save(format, millimetres = 85) {
    const made = await picture(this.data.figure, { seen: this.seen(), lit: this.lit, about: this.data.about, millimetres })
    const link = { href: await pictureAddress(made, format), download: `${this.data.name}.${format}` }
    Object.assign(document.createElement("a"), link).click()
  }

  async refresh() {
    const turn = (this.turn = {})
    this.root.ariaBusy = !this.player.playing
    await enqueue(() => turn === this.turn && this.draw())
    await this.decorated
    if (turn === this.turn) this.root.ariaBusy = false
  }

  async draw() {
    const { data, stage } = this
    if (!data || stage.clientWidth < 50) return false
    await window.rolescopePlotly // Where a host is still loading Plotly, it leaves its promise here.
    const theme = themeOf(this.root, data.scale)
    const content = [data.figure, data.view, data.legend, JSON.stringify(theme)]
    const changed = content.some((part, at) => part !== this.content?.[at])
    if (changed) {
      const figure = parse(data.figure, theme)
      const sameView = this.content && data.view === this.content[1]
      this.load(figure, theme, sameView ? this.player.step : (figure.meta.seen?.step ?? 0))
      this.content = content
    }
    const tall = this.root.clientWidth < NARROW && this.figure.meta.narrow?.aspect
    this.root.style.minHeight = tall ? `${tall * this.root.clientWidth + 140}px` : ""
    this.size = { width: stage.clientWidth, height: stage.clientHeight }
    const state = JSON.stringify([this.size, this.player.step, this.selected])
    if (!changed && state === this.state) return false
    this.lit = new Set(this.selected && this.sharing(this.selected))
    await this.react()
    // On a phone a legend takes many lines, and the page can scroll to make room for them.
    const legend = innerWidth < NARROW && this.plot._fullLayout.showlegend && this.plot._fullLayout.legend
    this.root.style.setProperty("--rs-legend", `${legend ? Math.min(legend._height, 200) : 0}px`)
    if (!this.state) this.listen()
    this.state = state
    this.decorate()
    if (changed) this.root.dataset.paints++
    return true
  }

  load(figure, theme, step) {
    Object.assign(this, { figure, theme })
    this.note.textContent = figure.meta.note ?? ""
    this.layers.load(figure, theme)
    this.player.load(figure, step)
  }

  react() {
    const { figure, theme, size, lit, layers, data } = this
    const shown = tracesAt(figure, this.player.step)
    const nodesMove = figure.frames[0]?.data.some(trace => trace.meta?.ranks)
    if (nodesMove) layers.load({ ...figure, traces: shown }, theme)
    const options = { painted: layers.painted, lit, legend: data.legend }
    const traces = composeTraces(shown, size, theme, options)
    const layout = composeLayout(figure, size, theme)
    const lasso = data.selectable && traces.some(t => t.customdata && t.mode?.includes("markers"))
    merge(layout, {
      uirevision: data.view || "kept",
      dragmode: layout.scene ? "turntable" : lasso && !figure.frames.length ? "lasso" : "zoom",
      modebar: { bgcolor: "rgba(0,0,0,0)", color: "#8A8F98", activecolor: theme.color, orientation: "v" },
      ...(!theme.paper && { margin: { r: 30 } }),
      // A chart that borrows its neighbour's legend still lists its own relations.
      ...(!data.legend && { showlegend: figure.traces.some(t => t.meta?.relation), legend: { title: { text: "" } } }),
    })
    const tools = layout.scene
      ? ["zoom3d", "tableRotation", "resetCameraDefault3d"]
      : [...(lasso ? ["lasso2d"] : []), "zoom2d", "pan2d", "autoScale2d"]
    return Plotly.react(this.plot, traces, layout, {
      "showSendToCloud": false,
      displaylogo: false,
      showTips: false,
      scrollZoom: true,
      modeBarButtons: [tools],
    })
  }

  decorate() {
    return (this.decorated = this.layers.draw(this.lit, markerScale(this.size, this.theme)))
  }

  // One marker may stand for several rows: those that share a number in `data.groups`.
  sharing(rows) {
    const { groups } = this.data
    if (!groups) return rows
    const wanted = new Set(rows.map(row => groups[row]))
    return [...groups.keys()].filter(row => wanted.has(groups[row]))
  }

  pick(rows, clicked) {
    rows = [...new Set(rows.filter(Number.isInteger))]
    if (rows.length && this.data.selectable) this.onPick(this.sharing(rows), this.pressed?.shiftKey ?? false, clicked)
  }

  listen() {
    const { plot, layers } = this
    const catchFirst = (type, act) => this.stage.addEventListener(type, act, { capture: true, passive: true })
    catchFirst("pointerdown", event => {
      this.pressed = event
      if (this.player.playing) this.player.pause()
    })
    catchFirst("pointermove", event => layers.describe(event.buttons ? null : layers.at(event)))
    catchFirst("pointerleave", () => layers.describe(null))
    // Plotly covers the page during a drag, so the button comes up outside the chart.
    catchFirst("pointerdown", down => {
      const released = up => {
        const still = Math.hypot(up.clientX - down.clientX, up.clientY - down.clientY) < 4
        if (still && down.target.matches(".nsewdrag")) this.pick([layers.at(down)?.row], true)
      }
      document.addEventListener("pointerup", released, { once: true })
    })
    // The wheel and a finger scroll the page. A pinch on a trackpad arrives with Ctrl, and zooms;
    // choosing a tool lends the chart the next touch.
    catchFirst("wheel", event => event.ctrlKey || event.metaKey || event.stopPropagation())
    for (const type of ["touchstart", "touchmove"]) catchFirst(type, event => this.armed || event.stopPropagation())
    catchFirst("touchend", () => (this.armed = false))
    catchFirst("click", event => (this.armed = !!event.target.closest("[data-attr$=dragmode]")))
    plot.on("plotly_click", ({ points }) => {
      // A 3-D scene repeats its click for as long as the button is down.
      if (Date.now() - (this.clicked ?? 0) > 400) this.pick(points.map(point => point.customdata), true)
      this.clicked = Date.now()
    })
    plot.on("plotly_selected", event => {
      if (!event?.lassoPoints) return
      const rows = [...event.points.map(point => point.customdata), ...layers.inside(event).map(node => node.row)]
      enqueue(async () => {
        await Plotly.update(plot, { selectedpoints: null }, { selections: [] })
        await this.react()
      })
      this.pick(rows, false)
    })
    plot.on("plotly_relayouting", () => layers.follow())
    for (const type of ["plotly_relayout", "plotly_restyle"]) plot.on(type, () => this.decorate())
  }
}
