// From the JSON of a figure to what Plotly draws, in a given size and theme.

const INK = "#1F2430"
const NARROW = 520
const ARRAYS = {
  i1: Int8Array, u1: Uint8Array, i2: Int16Array, u2: Uint16Array,
  i4: Int32Array, u4: Uint32Array, f4: Float32Array, f8: Float64Array,
}

function element(tag, parent, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties))
}

// Plotly's text is markup in which users' text is escaped. This is what a reader sees of it.
function unescaped(text) {
  const entities = { lt: "<", gt: ">", amp: "&", "#37": "%", "#36": "$" }
  return text.replaceAll("<br>", "\n").replace(/<\/?\w*>/g, "")
    .replace(/&(lt|gt|amp|#37|#36);/g, (_, name) => entities[name])
}

function decode(holder) {
  for (const [key, value] of Object.entries(holder)) {
    if (value?.bdata && !value.shape) {
      const text = atob(value.bdata)
      const bytes = new Uint8Array(text.length)
      for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at)
      holder[key] = new ARRAYS[value.dtype](bytes.buffer)
    } else if (value?.constructor === Object) decode(value)
  }
  return holder
}

function parse(json, theme) {
  const figure = JSON.parse(json.replaceAll(`"${INK}"`, `"${theme.color}"`))
  const { data, layout = {}, frames = [] } = figure
  const traces = data.map(decode)
  for (const frame of frames) frame.data.forEach(decode)
  if (layout.meta?.note) delete layout.title
  return { traces, layout, frames, meta: layout.meta ?? {} }
}

// Changes `target`, but nothing inside it.
function merge(target, changes) {
  for (const [key, value] of Object.entries(changes ?? {})) {
    const nested = value?.constructor === Object && target[key]?.constructor === Object
    target[key] = nested ? merge({ ...target[key] }, value) : value
  }
  return target
}

function themeOf(node, scale) {
  const { color, fontFamily: family } = getComputedStyle(node)
  let background = "#FFFFFF"
  for (; node; node = node.parentElement ?? node.getRootNode().host) {
    const own = getComputedStyle(node).backgroundColor
    if (own && !own.startsWith("rgba")) {
      background = own
      break
    }
  }
  return { color, family, background, size: 13 * scale, scale }
}

function composeLayout({ layout, meta }, { width, height }, theme) {
  const font = { color: theme.color, family: theme.family, size: theme.size }
  const result = merge(structuredClone(layout), { width, height, font, meta: null })
  if (width < NARROW) merge(result, structuredClone(meta.narrow?.layout))
  for (const [name, axis] of Object.entries(result)) {
    if (/^[xy]axis/.test(name) && axis.title) axis.title.font = font
  }
  if (height < 34 * theme.size && result.yaxis?.title?.text) {
    result.yaxis.title.text = result.yaxis.title.text.replace(" of differences", "")
  }
  for (const [name, range] of Object.entries(meta.seen?.ranges ?? {})) {
    merge(result, { [name]: { range: [...range], autorange: false } })
  }
  const small = { font: { size: theme.paper ? theme.size : Math.min(0.95 * theme.size, 13.5) } }
  return merge(result, { legend: { ...small, title: small } })
}

// Markers that differ in size are meant for a plot of 480 pixels, and follow the real one.
function markerScale({ width, height }, theme) {
  return theme.scale * Math.min(Math.max(Math.min(width, 1.2 * height) / 480, 0.7), 1.5)
}

// A frame changes the last few traces.
function tracesAt({ traces, frames }, step) {
  const changes = frames[step]?.data ?? []
  return traces.map((trace, at) => merge({ ...trace }, changes[at - traces.length + changes.length]))
}

function composeTraces(traces, size, theme, { painted, lit, legend }) {
  const scale = markerScale(size, theme)
  const composed = traces.map(original => {
    const trace = { ...original, meta: null }
    const { marker, line } = trace
    if (!legend && !original.meta?.relation) trace.showlegend = false
    if (marker) trace.marker = { ...marker, showscale: legend && marker.showscale }
    if (typeof marker?.size === "number") trace.marker.size *= theme.scale
    else if (marker?.size) trace.marker.sizeref = (marker.sizeref ?? 1) / scale
    if (marker?.standoff) trace.marker.standoff = marker.standoff.map(gap => gap * scale)
    if (trace.colorbar?.title) trace.colorbar = merge({ ...trace.colorbar }, { title: { font: { size: theme.size } } })
    if (line?.width) trace.line = { ...line, width: line.width * theme.scale }
    if (original.meta?.ranks) {
      if (trace.type === "scattergl") trace.type = "scatter"
      if (marker.line?.color === "#FFFFFF") merge(trace.marker, { line: { color: theme.background } })
      if (painted) trace.visible = false
      else if (lit.size && trace.customdata) trace.selectedpoints = [...trace.customdata.keys()].filter(i => lit.has(trace.customdata[i]))
    }
    return trace
  })
  if (painted) {
    // Axes keep to their limits only while they hold some data.
    const at = traces.findIndex(trace => trace.meta?.ranks)
    const { x, y, xaxis, yaxis } = traces[at]
    const unseen = { opacity: 0, hoverinfo: "skip", showlegend: false }
    composed.splice(at, 0, { x: [x[0]], y: [y[0]], xaxis, yaxis, ...unseen })
  }
  return composed
}
